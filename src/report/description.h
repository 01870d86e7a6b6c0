/* What a model holds, for inspect and as parts of other reports. */
#ifndef TS_REPORT_DESCRIPTION_H
#define TS_REPORT_DESCRIPTION_H

#include "report/document.h"

/* `top` is the number of words and phrases for each class. */
void put_description_text(document *out, const ts_model *model, size_t top, bool coloured);
void put_description_json(document *out, const ts_model *model, size_t top);

/* "a, b, c" as plain text. */
void put_names(document *out, const char *const *names, size_t count);
/* "[1, 3020, 61]" */
void put_vector(document *out, const double *values, size_t count);
/* What x holds, and θ, as lines of plain text; none unless the features are frequencies. */
void put_terms(document *out, const ts_model_info *info);
void put_theta(document *out, const ts_model_info *info);
/* "terms" and "theta", likewise: one vector, or one for each class when there are several. */
void json_theta(document *out, const ts_model_info *info);
/* A line on the class that h(x) stands for, and the threshold. */
void put_decision_rule(document *out, const char *const *class_names, double threshold);

/* The classes, or "low" and "high" for a model of scores, each with its strongest features. */
typedef struct {
    size_t side_count, longest;
    struct {
        const char *name;
        ts_feature *features;
        size_t count;
    } sides[TS_MAX_CLASSES];
    ts_feature *all; /* free this */
} strongest_features;

strongest_features find_strongest(document *out, const ts_model *model, size_t top);
/* A token or phrase as plain text, with the mark that tokenize gives a negated one. */
void put_token(document *out, ts_text text, bool negated);

#endif
