/* Fits made only to be measured. Each starts from its own rows alone, tables and all. */
#ifndef TS_TRAIN_TRIALS_H
#define TS_TRAIN_TRIALS_H

#include "train/job.h"

bool ts_cross_validate(const ts_job *job, size_t fold_count, ts_trials *folds, ts_error *error);

/* Sets the job's degree by cross-validating on its rows. */
bool ts_choose_degree(ts_job *job, ts_trials *degrees, ts_error *error);

/* Fits growing parts of the job's rows, and measures each on `held`. */
bool ts_trace_learning_curve(const ts_job *job, ts_rows held, ts_trials *curve, ts_error *error);

ts_trial ts_trial_of(const ts_metrics *training, const ts_metrics *held, int degree);

#endif
