/* The scratch space that classifying and explaining share. */
#ifndef TS_MODEL_CLASSIFIER_H
#define TS_MODEL_CLASSIFIER_H

#include "model/decision.h"
#include "model/scoring.h"

typedef struct {
    ts_encoder *encoder; /* made when the thread first has work */
    ts_scratch scratch;
    double *scores; /* for one batch */
} ts_worker;

typedef struct {
    ts_token_list tokens;
    ts_bytes joined;
    TS_ARRAY(uint32_t) items;
    TS_ARRAY(ts_token_explanation) parts;
    TS_ARRAY(double) pushes, counts;
    double bias[TS_MAX_CLASSES], probabilities[TS_MAX_CLASSES], x[TS_MAX_TERMS];
    ts_explanation result;
} ts_explainer;

struct ts_classifier {
    const ts_model *model;
    ts_rule rule;
    ts_explainer explainer;
    size_t thread_count;
    ts_worker workers[];
};

/* ts_decide(), or the answer for a blank text. */
ts_prediction ts_answer(const ts_rule *rule, bool blank, const double *scores,
                        double *probabilities);

void ts_explainer_free(ts_explainer *explainer);

#endif
