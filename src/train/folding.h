/* Adds up the weights of each term's parts, and rounds the sums into a model's tables. */
#ifndef TS_TRAIN_FOLDING_H
#define TS_TRAIN_FOLDING_H

#include "train/feature_space.h"

bool ts_fold_weights(const ts_features *features, ts_model_draft *draft, ts_error *error);

/* Writes `width` sums. */
void ts_sum_parts(const ts_features *features, const ts_part *parts, size_t count, float *sums);

#endif
