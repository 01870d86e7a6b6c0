/* From a row's scores to its label. */
#ifndef TS_MODEL_DECISION_H
#define TS_MODEL_DECISION_H

#include "tweetsent.h"

typedef struct {
    size_t class_count;
    bool two_way; /* the choice is between these two classes, by the threshold */
    int negative, positive;
    double threshold, min_confidence;
    double lowest_score, highest_score;
} ts_rule;

/* `options` may be NULL. */
bool ts_rule_init(ts_rule *rule, const ts_model_info *model, const ts_classify_options *options,
                  ts_error *error);

/* The log odds of positive against negative, under a two-way rule. */
static inline double ts_margin(const ts_rule *rule, const double *scores) {
    return rule->class_count == 2 ? scores[0] : scores[rule->positive] - scores[rule->negative];
}

/* Also writes class_count probabilities. */
ts_prediction ts_decide(const ts_rule *rule, const double *scores, double *probabilities);

/* The index of the class, or -1. */
int ts_find_class(const ts_model_info *model, const char *name);

#endif
