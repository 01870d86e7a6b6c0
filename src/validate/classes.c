#include "validate/classes.h"

#include "model/decision.h"
#include "support/error.h"

enum { SKIPPED = -1 };

bool ts_implies_binary(const ts_model_info *model, const ts_dataset *dataset, ts_rows rows) {
    if (model->class_count <= 2 || ts_find_class(model, "negative") < 0 ||
        ts_find_class(model, "positive") < 0)
        return false;
    bool present[TS_MAX_CLASSES];
    ts_find_present_classes(dataset, rows, present);
    for (size_t k = 0; k < dataset->class_count; k++)
        if (present[k] && strcmp(dataset->class_names[k], "negative") != 0 &&
            strcmp(dataset->class_names[k], "positive") != 0)
            return false;
    return rows.count > 0;
}

/* The number of a corpus's class among those that the rule chooses from, or SKIPPED. */
static int number_class(const ts_model_info *model, const ts_rule *rule, const char *name) {
    int index = ts_find_class(model, name);
    if (index < 0 || (rule->two_way && index != rule->negative && index != rule->positive))
        return SKIPPED;
    return rule->two_way ? index == rule->positive : index;
}

static bool may_skip(const ts_model_info *model, bool binary, const char *name, ts_error *error) {
    bool is_neutral = strcmp(name, "neutral") == 0;
    if (binary && is_neutral)
        return true;
    if (ts_find_class(model, name) >= 0)
        return ts_fail(error, TS_ERROR_DATA,
                       "binary never predicts the class \"%s\"; drop or rename its rows", name);
    return ts_fail(error, TS_ERROR_DATA, "the model has no class \"%s\"; %s", name,
                   is_neutral ? "binary skips its rows" : "drop or rename its rows");
}

static void renumber(ts_dataset *dataset, const int *numbers, ts_rows *rows) {
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->at[i];
        if ((dataset->targets.at[row] = numbers[ts_class_of(dataset, row)]) != SKIPPED)
            rows->at[kept++] = row;
    }
    rows->count = kept;
}

bool ts_adopt_classes(const ts_model_info *model, const ts_classify_options *options,
                      ts_dataset *dataset, ts_split *rows, ts_error *error) {
    ts_rule rule;
    if (!ts_rule_init(&rule, model, options, error))
        return false;
    bool is_held[TS_MAX_CLASSES];
    ts_find_present_classes(dataset, rows->held, is_held);
    int numbers[TS_MAX_CLASSES] = {0};
    for (size_t k = 0; k < dataset->class_count; k++) {
        numbers[k] = number_class(model, &rule, dataset->class_names[k]);
        if (numbers[k] == SKIPPED && is_held[k] &&
            !may_skip(model, options->binary, dataset->class_names[k], error))
            return false;
    }

    renumber(dataset, numbers, &rows->kept);
    renumber(dataset, numbers, &rows->held);
    dataset->class_count = rule.two_way ? 2 : model->class_count;
    for (size_t k = 0; k < dataset->class_count; k++)
        dataset->class_names[k] =
            model->class_names[rule.two_way ? (size_t)(k ? rule.positive : rule.negative) : k];
    return true;
}
