#include "cli/predictor.h"

#include "support/error.h"

bool predictor_start(predictor *worker, const ts_model *model, ts_classify_options options,
                     ts_error *error) {
    options.threads = 1;
    if (!worker->classifier)
        worker->classifier = ts_classifier_new(model, &options, error);
    return worker->classifier != NULL;
}

bool predictor_run(predictor *worker, const ts_records *records, size_t class_count,
                   ts_error *error) {
    size_t count = records->count;
    if (!TS_RESERVE(worker->texts, count) || !TS_RESERVE(worker->predictions, count) ||
        !TS_RESERVE(worker->probabilities, count * class_count))
        return ts_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        worker->texts.at[i] = records->at[i].text;
    return ts_classify(worker->classifier, worker->texts.at, count, worker->predictions.at,
                       class_count ? worker->probabilities.at : NULL, error);
}

void predictor_free(predictor *worker) {
    ts_classifier_free(worker->classifier);
    free(worker->texts.at);
    free(worker->predictions.at);
    free(worker->probabilities.at);
    *worker = (predictor){0};
}
