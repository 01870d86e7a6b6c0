/* A penalty leaves a model too sure of itself or not sure enough. One factor on all its outputs,
 * found on rows that it has not seen, mends that without changing a label. */
#ifndef TS_TRAIN_CALIBRATION_H
#define TS_TRAIN_CALIBRATION_H

#include "train/feature_space.h"

typedef struct {
    double factor;
    double loss; /* the mean, with that factor */
} ts_calibration;

/* `outputs` has `width` values for each example. */
ts_calibration ts_calibrate(const ts_features *features, const ts_example *examples,
                            const double *outputs, size_t count);

#endif
