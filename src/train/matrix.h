/* A job's rows as the product of two sparse matrices, rows by terms and terms by columns, so that
 * a token expands into its parts once an iteration and not once for every row that has it. */
#ifndef TS_TRAIN_MATRIX_H
#define TS_TRAIN_MATRIX_H

#include "train/feature_space.h"

typedef struct {
    const ts_features *features;
    size_t row_count; /* in the order of the job's rows */
    ts_example *examples;
    TS_ARRAY(size_t) row_starts;
    TS_ARRAY(uint32_t) row_terms;
    TS_ARRAY(size_t) term_starts;
    TS_ARRAY(ts_part) term_parts; /* `feature` is a column here */
    TS_ARRAY(uint32_t) columns;   /* the feature of each; only those that occur often enough */
} ts_matrix;

/* Call ts_matrix_free() whether or not it succeeds. */
bool ts_matrix_build(ts_matrix *matrix, const ts_features *features, ts_error *error);
void ts_matrix_free(ts_matrix *matrix);

static inline size_t ts_matrix_term_count(const ts_matrix *matrix) {
    return matrix->term_starts.count - 1;
}

#endif
