/* One worker's classifier, with room for the answers to a block. */
#ifndef TS_CLI_PREDICTOR_H
#define TS_CLI_PREDICTOR_H

#include "records/reader.h"

/* All zero until first used, so that a short input pays for one classifier only. */
typedef struct {
    ts_classifier *classifier;
    TS_ARRAY(ts_text) texts;
    TS_ARRAY(ts_prediction) predictions; /* one a record; TS_NO_TEXT for a bad one */
    TS_ARRAY(double) probabilities;      /* class_count a record, when asked for */
} predictor;

/* Makes the classifier unless there is one. */
bool predictor_start(predictor *worker, const ts_model *model, ts_classify_options options,
                     ts_error *error);
/* `class_count` is the model's, or 0 to go without probabilities. */
bool predictor_run(predictor *worker, const ts_records *records, size_t class_count,
                   ts_error *error);
void predictor_free(predictor *worker);

#endif
