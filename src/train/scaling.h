/* How much each column of a matrix counts. A larger scale means a lighter penalty. */
#ifndef TS_TRAIN_SCALING_H
#define TS_TRAIN_SCALING_H

#include "train/matrix.h"

/* Two views of which features matter. A model is trained for each, and their average is kept. */
typedef enum { TS_BY_RARITY, TS_BY_CLASS_RATIO, TS_SCALINGS } ts_scaling;

/* From the given rows of the matrix alone. Also writes each scaled column's sum of squares.
 * False when memory runs out. */
bool ts_scale_columns(const ts_matrix *matrix, ts_rows rows, ts_scaling scaling, float *scales,
                      float *squares);

#endif
