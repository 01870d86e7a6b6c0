/* Putting a ts_report together. */
#ifndef TS_VALIDATE_REPORT_H
#define TS_VALIDATE_REPORT_H

#include "validate/outcomes.h"
#include "validate/split.h"

typedef TS_ARRAY(ts_trial) ts_trials;
typedef TS_ARRAY(double) ts_costs;

/* A report with the memory that it points to. */
typedef struct {
    ts_report report; /* first, so that ts_report_free() finds the rest */
    const char *class_names[TS_MAX_CLASSES];
    char names[TS_MAX_CLASSES][TS_MAX_NAME_BYTES + 1];
    char giveaways[TS_MAX_GIVEAWAYS][TS_MAX_TOKEN_BYTES + 1];
    TS_ARRAY(ts_mistake) mistakes;
    TS_ARRAY(ts_point) points;
    ts_trials folds, degrees, curve;
    ts_costs costs;
} ts_report_store;

/* Measures the model on the kept rows, as training rows, and on the held ones. */
bool ts_fill_report(ts_report_store *store, const ts_judge *judge, ts_split rows, ts_error *error);

#endif
