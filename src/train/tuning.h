/* Training for corpora that L-BFGS can handle: choose the penalty on inner splits, then fit all
 * rows once for each scaling, and average. */
#ifndef TS_TRAIN_TUNING_H
#define TS_TRAIN_TUNING_H

#include "train/feature_space.h"

/* Sets the features' weights and bias, and the penalty in `chosen`. */
bool ts_train_tuned(ts_features *features, ts_options *chosen, ts_error *error);

#endif
