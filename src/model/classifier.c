#include "model/classifier.h"

#include "support/error.h"
#include "support/parallel.h"

#include <math.h>

enum { TEXTS_PER_TASK = 1024 };

typedef struct {
    ts_classifier *classifier;
    const ts_text *texts;
    size_t count;
    ts_prediction *predictions;
    double *probabilities;
} request;

static bool encode_weights(void *model, const ts_token_list *list, uint32_t *items) {
    ts_look_up_tokens(model, list, 0, list->tokens.count, items);
    return true;
}

static bool start_worker(const ts_model *model, ts_worker *worker, ts_error *error) {
    if (worker->encoder)
        return true;
    if (!worker->scores &&
        !(worker->scores = TS_NEW(double, TS_BATCH_TEXTS * model->info.score_count)))
        return ts_fail_memory(error);
    ts_encoding encoding = {ts_item_words(model), false, encode_weights, (void *)model};
    worker->encoder = ts_encoder_new(&model->info.options, &model->lists, encoding, error);
    return worker->encoder != NULL;
}

ts_prediction ts_answer(const ts_rule *rule, bool blank, const double *scores,
                        double *probabilities) {
    if (!blank)
        return ts_decide(rule, scores, probabilities);
    for (size_t k = 0; k < rule->class_count; k++)
        probabilities[k] = NAN;
    return (ts_prediction){TS_NO_TEXT, NAN};
}

static bool classify_range(const request *asked, size_t next, size_t end, ts_worker *worker,
                           ts_error *error) {
    const ts_model *model = asked->classifier->model;
    const ts_rule *rule = &asked->classifier->rule;
    if (!start_worker(model, worker, error))
        return false;
    while (next < end) {
        const ts_encoded *rows = ts_encode(worker->encoder, asked->texts + next, end - next, error);
        if (!rows)
            return false;
        if (!ts_score_rows(model, rows, &worker->scratch, worker->scores))
            return ts_fail_memory(error);
        for (size_t row = 0; row < rows->count; row++, next++) {
            double unwanted[TS_MAX_CLASSES];
            asked->predictions[next] = ts_answer(
                rule, rows->blank[row], worker->scores + row * model->info.score_count,
                asked->probabilities ? asked->probabilities + next * rule->class_count : unwanted);
        }
    }
    return true;
}

static bool classify_task(void *context, size_t task, size_t worker, ts_error *error) {
    const request *asked = context;
    size_t first = task * TEXTS_PER_TASK;
    return classify_range(asked, first, TS_MIN(first + TEXTS_PER_TASK, asked->count),
                          &asked->classifier->workers[worker], error);
}

bool ts_classify(ts_classifier *classifier, const ts_text *texts, size_t count,
                 ts_prediction *predictions, double *probabilities, ts_error *error) {
    request asked = {classifier, texts, count, predictions, probabilities};
    if (classifier->thread_count == 1 || count <= TEXTS_PER_TASK)
        return classify_range(&asked, 0, count, &classifier->workers[0], error);
    return ts_parallel(classifier->thread_count, (count + TEXTS_PER_TASK - 1) / TEXTS_PER_TASK,
                       classify_task, &asked, error);
}

ts_classifier *ts_classifier_new(const ts_model *model, const ts_classify_options *options,
                                 ts_error *error) {
    size_t thread_count = ts_thread_count(options ? options->threads : TS_AUTO);
    ts_classifier *classifier = calloc(1, sizeof *classifier + thread_count * sizeof(ts_worker));
    if (!classifier) {
        ts_fail_memory(error);
        return NULL;
    }
    classifier->model = model;
    classifier->thread_count = thread_count;
    if (ts_rule_init(&classifier->rule, &model->info, options, error) &&
        start_worker(model, &classifier->workers[0], error))
        return classifier;
    ts_classifier_free(classifier);
    return NULL;
}

void ts_classifier_free(ts_classifier *classifier) {
    if (!classifier)
        return;
    for (size_t i = 0; i < classifier->thread_count; i++) {
        ts_encoder_free(classifier->workers[i].encoder);
        ts_scratch_free(&classifier->workers[i].scratch);
        free(classifier->workers[i].scores);
    }
    ts_explainer_free(&classifier->explainer);
    free(classifier);
}
