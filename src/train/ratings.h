/* The lists of rated words and emoji that suit a corpus. */
#ifndef TS_TRAIN_RATINGS_H
#define TS_TRAIN_RATINGS_H

#include "preprocess/frequencies.h"
#include "preprocess/subwords.h"
#include "train/job.h"

enum { TS_RATING_LISTS = 17 };

/* A term's rating in each list, in tenths; 0 where a list lacks it. */
typedef struct {
    int8_t tenths[TS_RATING_LISTS];
} ts_rating;

typedef struct {
    ts_vocabulary terms; /* skeletons, and stems that end in '*' */
    TS_ARRAY(ts_rating) values;
} ts_ratings;

/* Loads the lists for emoji, and for the languages that the job's rows are written in. */
bool ts_ratings_load(ts_ratings *ratings, const ts_job *job, const ts_frequencies *frequencies,
                     ts_error *error);
void ts_ratings_free(ts_ratings *ratings);

/* NULL for a token that no list rates. */
const ts_rating *ts_rating_of(const ts_ratings *ratings, const ts_skeleton *skeleton);

#endif
