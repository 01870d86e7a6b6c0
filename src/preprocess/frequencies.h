/* The frequency table: how often each term occurs in the tweets of each class. */
#ifndef TS_PREPROCESS_FREQUENCIES_H
#define TS_PREPROCESS_FREQUENCIES_H

#include "preprocess/dataset.h"

/* A column is a class. With two classes the positive one comes first, as in x; with scores, a
 * row is positive when its score is above the mean. */
typedef struct {
    size_t column_count;
    double mean_score;
    uint32_t *counts; /* [term][column]; free it with ts_table_free() */
} ts_frequencies;

/* The columns alone, without counts. */
ts_frequencies ts_frequency_columns(const ts_dataset *dataset, ts_rows rows);
bool ts_count_frequencies(const ts_dataset *dataset, ts_rows rows, int threads,
                          ts_frequencies *table, ts_error *error);

static inline size_t ts_column_of(const ts_frequencies *table, const ts_dataset *dataset,
                                  size_t row) {
    double target = dataset->targets.at[row];
    if (dataset->class_count > 2)
        return (size_t)target;
    return target > (dataset->class_count ? 0.5 : table->mean_score) ? 0 : 1;
}

static inline size_t ts_term_frequency(const ts_frequencies *table, size_t term) {
    size_t total = 0;
    for (size_t column = 0; column < table->column_count; column++)
        total += table->counts[term * table->column_count + column];
    return total;
}

/* Plain or negated. */
static inline size_t ts_token_frequency(const ts_frequencies *table, size_t id) {
    return ts_term_frequency(table, 2 * id) + ts_term_frequency(table, 2 * id + 1);
}

#endif
