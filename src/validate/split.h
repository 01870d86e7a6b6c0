/* Seeded, stratified splits that keep the copies of a text on one side. */
#ifndef TS_VALIDATE_SPLIT_H
#define TS_VALIDATE_SPLIT_H

#include "preprocess/dataset.h"

/* Fills in dataset->originals. Rows are copies when their tokens are equal, a leading
 * "RT @name:" aside. */
bool ts_find_copies(ts_dataset *dataset, int threads, ts_error *error);

/* The rows are dealt into `count` folds of `share` each, and a rest; fold `index` is held out. */
typedef struct {
    double share;
    size_t count, index;
    int seed;
} ts_fold;

typedef struct {
    ts_rows kept, held;
} ts_split;

bool ts_split_rows(const ts_dataset *dataset, ts_rows rows, ts_fold fold, ts_split *split,
                   ts_error *error);
/* Keeps the rows before `first_held` and holds out the others. */
bool ts_split_at(const ts_dataset *dataset, size_t first_held, ts_split *split, ts_error *error);
void ts_split_free(ts_split *split);

#endif
