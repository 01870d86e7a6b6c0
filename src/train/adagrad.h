/* Training for large corpora: AdaGrad over shuffled rows. */
#ifndef TS_TRAIN_ADAGRAD_H
#define TS_TRAIN_ADAGRAD_H

#include "train/feature_space.h"

/* Sets the features' weights and bias, and the penalty, learning rate and passes in `chosen`. */
bool ts_train_adagrad(ts_features *features, ts_options *chosen, ts_error *error);

#endif
