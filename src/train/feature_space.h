/* The features of an n-gram model while it is trained, and their weights.
 *
 * A row is made of terms: its tokens, each plain or negated, and its n-grams. A term is made of
 * parts, each a feature with a value: the term itself, its subwords, its ratings, and what a base
 * model thinks of it. Folding adds the parts' weights up, so that classifying sees terms only. */
#ifndef TS_TRAIN_FEATURE_SPACE_H
#define TS_TRAIN_FEATURE_SPACE_H

#include "train/ratings.h"

enum {
    TS_MEAN_RATING = TS_RATING_LISTS, /* these two count as further lists */
    TS_SIGN_OF_RATING,
    TS_FEATURES_PER_LIST = 4,
    TS_FIRST_BASE_FEATURE = (TS_SIGN_OF_RATING + 1) * TS_FEATURES_PER_LIST,
    TS_FIRST_TOKEN_FEATURE = TS_FIRST_BASE_FEATURE + TS_MAX_CLASSES,
    TS_MOST_PARTS = TS_FIRST_TOKEN_FEATURE + 2 + TS_MAX_SUBWORDS
};

typedef struct {
    uint32_t feature;
    float value;
} ts_part;

typedef struct {
    const ts_job *job;
    ts_frequencies frequencies;
    ts_ratings ratings;
    unsigned subword_bits, ngram_bits;
    size_t
        least_frequency; /* of what L-BFGS gives a weight, and of the tokens that a model keeps */
    size_t common_frequency; /* a term that occurs this often does without subwords */
    uint32_t *keys;          /* of each token, packed closer than in the vocabulary */
    uint32_t first_subword, first_ngram, count;

    /* Scores are standardised, so that a learning rate means the same on any scale. */
    double target_centre, target_spread, lowest_target, highest_target;
    double class_weights[TS_MAX_CLASSES];

    size_t width;   /* outputs */
    size_t stride;  /* floats from one feature's weights to the next one's */
    float *weights; /* from ts_table_new() */
    double bias[TS_MAX_CLASSES];
} ts_features;

/* Each writes at most TS_MOST_PARTS and returns their number. */
size_t ts_term_parts(const ts_features *features, uint32_t term, ts_part *parts);
size_t ts_ngram_parts(const ts_features *features, uint32_t slot, ts_part *parts);
/* What folding also needs: a token that the rows lack, and the tables for unknown tokens. */
size_t ts_unseen_token_parts(const ts_features *features, ts_text token, bool negated,
                             ts_part *parts);
size_t ts_rated_term_parts(const ts_features *features, ts_text term, bool negated, ts_part *parts);
size_t ts_subword_parts(const ts_features *features, uint32_t slot, ts_part *parts);

/* Writes the slots of a row's n-grams, in the order of ts_ngrams_add(), and returns their number.
 */
size_t ts_row_ngrams(const ts_features *features, ts_row row, uint32_t *slots);

/* What a solver needs to know of a row. */
typedef struct {
    double target;
    float weight, scale;
} ts_example;

ts_example ts_example_of(const ts_features *features, size_t row);

/* The example's weighted loss, and the gradient of that by each output. Either may be NULL. */
void ts_example_loss(const ts_features *features, const ts_example *example, const double *outputs,
                     double *loss, double *gradient);

#endif
