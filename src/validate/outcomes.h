/* What a model answers on a dataset's rows. */
#ifndef TS_VALIDATE_OUTCOMES_H
#define TS_VALIDATE_OUTCOMES_H

#include "model/decision.h"
#include "preprocess/dataset.h"

typedef struct {
    double value; /* the probability of the label, or the score */
    float loss;
    int label; /* under a two-way rule, 0 for negative and 1 for positive, as are the targets */
} ts_outcome;

/* A model with its items for every token of a dataset. */
typedef struct {
    const ts_model *model;
    const ts_dataset *dataset;
    ts_rule rule;
    size_t threads;
    uint32_t *items;
} ts_judge;

/* Call ts_judge_free() whether or not it succeeds. */
bool ts_judge_init(ts_judge *judge, const ts_model *model, const ts_dataset *dataset,
                   const ts_classify_options *options, ts_error *error);
void ts_judge_free(ts_judge *judge);

/* An outcome for each row, to be freed with ts_table_free(). */
ts_outcome *ts_judge_rows(const ts_judge *judge, ts_rows rows, ts_error *error);

/* Copies the items of one row to `items`, and returns how many words they take. */
size_t ts_gather_items(const ts_judge *judge, ts_row row, uint32_t *items);

#endif
