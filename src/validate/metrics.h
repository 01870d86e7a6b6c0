/* Figures that compare outcomes with targets. */
#ifndef TS_VALIDATE_METRICS_H
#define TS_VALIDATE_METRICS_H

#include "validate/outcomes.h"

typedef struct {
    double low, high;
} ts_interval;

/* The 95% interval of a share measured on `rows` rows. */
ts_interval ts_wilson_interval(double share, size_t rows);

/* Everything but the AUC, which takes a sort. */
void ts_measure(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes,
                ts_metrics *metrics);

/* For two classes; NaN when the rows lack one. False when memory runs out. */
bool ts_measure_auc(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes,
                    double *auc);

#endif
