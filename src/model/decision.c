#include "model/decision.h"

#include "model/logistic.h"
#include "support/error.h"

#include <math.h>
#include <string.h>

ts_classify_options ts_classify_options_default(void) {
    return (ts_classify_options){.threshold = TS_AUTO, .threads = TS_AUTO};
}

int ts_find_class(const ts_model_info *model, const char *name) {
    for (size_t k = 0; k < model->class_count; k++)
        if (strcmp(model->class_names[k], name) == 0)
            return (int)k;
    return -1;
}

static bool is_probability(double value) {
    return value >= 0 && value <= 1;
}

bool ts_rule_init(ts_rule *rule, const ts_model_info *model, const ts_classify_options *options,
                  ts_error *error) {
    ts_classify_options asked = options ? *options : ts_classify_options_default();
    bool has_threshold = asked.threshold != TS_AUTO;
    *rule = (ts_rule){.class_count = model->class_count,
                      .two_way = model->class_count == 2 || asked.binary,
                      .positive = 1,
                      .threshold = has_threshold ? asked.threshold : model->options.threshold,
                      .min_confidence = asked.min_confidence,
                      .lowest_score = model->lowest_score,
                      .highest_score = model->highest_score};
    if (!is_probability(rule->threshold) || !is_probability(rule->min_confidence))
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "threshold and min-confidence take a number from 0 to 1");
    if (model->class_count == 0 && (asked.binary || has_threshold || asked.min_confidence > 0))
        return ts_fail(
            error, TS_ERROR_ARGUMENT,
            "this model predicts a score; leave out binary, threshold and min-confidence");
    if (has_threshold && !rule->two_way)
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "a threshold chooses between two classes, and this model has %zu; "
                       "add binary, or use min-confidence",
                       model->class_count);
    if (asked.binary && model->class_count > 2) {
        rule->negative = ts_find_class(model, "negative");
        rule->positive = ts_find_class(model, "positive");
    }
    return (rule->negative >= 0 && rule->positive >= 0) ||
           ts_fail(error, TS_ERROR_ARGUMENT,
                   "binary needs a model with classes named positive and negative");
}

ts_prediction ts_decide(const ts_rule *rule, const double *scores, double *probabilities) {
    if (rule->class_count == 0)
        return (ts_prediction){0, fmax(rule->lowest_score, fmin(scores[0], rule->highest_score))};
    int label = 0;
    if (rule->two_way) {
        double h = ts_sigmoid(ts_margin(rule, scores));
        if (rule->class_count > 2)
            memset(probabilities, 0, rule->class_count * sizeof *probabilities);
        probabilities[rule->positive] = h;
        probabilities[rule->negative] = 1 - h;
        label = ts_is_positive(h, rule->threshold) ? rule->positive : rule->negative;
    } else {
        ts_probabilities(rule->class_count, scores, probabilities);
        for (int k = 1; k < (int)rule->class_count; k++)
            label = scores[k] > scores[label] ? k : label;
    }
    double confidence = probabilities[label];
    return (ts_prediction){confidence < rule->min_confidence ? TS_UNCERTAIN : label, confidence};
}
