/* Matches the classes of labelled rows with those that a model chooses from. */
#ifndef TS_VALIDATE_CLASSES_H
#define TS_VALIDATE_CLASSES_H

#include "validate/split.h"

/* Whether the rows are all positive or negative, and the model has those classes and others. */
bool ts_implies_binary(const ts_model_info *model, const ts_dataset *dataset, ts_rows rows);

/* Gives the dataset the classes that the model chooses from under `options`, and takes the rows of
 * other classes out of the split. Of the held rows, only `binary` may drop any: the neutral ones.
 */
bool ts_adopt_classes(const ts_model_info *model, const ts_classify_options *options,
                      ts_dataset *dataset, ts_split *rows, ts_error *error);

#endif
