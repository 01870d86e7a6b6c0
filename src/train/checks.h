/* What a trainer refuses before the work starts. */
#ifndef TS_TRAIN_CHECKS_H
#define TS_TRAIN_CHECKS_H

#include "validate/split.h"

bool ts_check_training_options(const ts_options *options, ts_error *error);

/* The held rows are those that the caller gave for validation. */
bool ts_check_corpus(const ts_dataset *dataset, ts_split rows, bool expects_validation_rows,
                     const ts_options *options, ts_error *error);

bool ts_check_split(const ts_dataset *dataset, ts_split rows, ts_error *error);

#endif
