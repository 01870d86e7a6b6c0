#include "train/checks.h"

#include "model/model.h"
#include "model/settings.h"
#include "support/error.h"

/* A base brings its own token settings; asking for others is a contradiction. */
static bool tokens_conflict(const ts_options *options, const ts_options *base) {
    ts_options defaults = ts_options_default(), adopted = *options;
    ts_copy_token_settings(&adopted, base);
    const ts_setting *setting;
    for (size_t i = 0; (setting = ts_setting_at(i)); i++) {
        char asked[TS_MAX_NAME_BYTES + 1], usual[sizeof asked], needed[sizeof asked];
        ts_options_get(options, setting->name, asked);
        ts_options_get(&defaults, setting->name, usual);
        ts_options_get(&adopted, setting->name, needed);
        if (strcmp(asked, usual) != 0 && strcmp(asked, needed) != 0)
            return true;
    }
    return false;
}

bool ts_check_training_options(const ts_options *options, ts_error *error) {
    if (!ts_check_settings(options, error))
        return false;
    const ts_options *base = options->base ? &options->base->info.options : NULL;
    bool ngram = options->features == TS_FEATURES_NGRAM;
    bool has_rate = options->learning_rate != TS_AUTO;
    int solver = options->solver;
    const struct {
        bool applies;
        const char *message;
    } conflicts[] = {
        {options->folds == 1, "folds takes 2 or more, or 0 for none"},
        {options->scores && (options->balanced || *options->positive || options->threshold != 0.5),
         "scores have no classes; leave out balanced, positive and threshold"},
        {ngram && (options->degree != 1 || options->sums != TS_SUMS_RAW),
         "degree and sums shape frequency features; set features to frequency"},
        {ngram && solver == TS_SOLVER_DESCENT,
         "the solver descent is for frequency features; use lbfgs or adagrad"},
        {!ngram && solver == TS_SOLVER_ADAGRAD,
         "the solver adagrad is for n-gram features; use lbfgs or descent"},
        {solver == TS_SOLVER_DESCENT && !has_rate, "the solver descent needs a learning-rate"},
        {solver == TS_SOLVER_LBFGS && has_rate,
         "the solver lbfgs has no learning rate; set learning-rate to auto"},
        {base && (!ngram || base->features != TS_FEATURES_NGRAM),
         "a base and the model that starts from it must both have n-gram features"},
        {base && options->ngrams != TS_AUTO && options->ngrams < base->ngrams,
         "the base has longer n-grams than asked for; set ngrams to auto"},
        {base && tokens_conflict(options, base),
         "a model makes its tokens as its base does; leave out the settings that differ"},
    };
    for (size_t i = 0; i < TS_COUNT_OF(conflicts); i++)
        if (conflicts[i].applies)
            return ts_fail(error, TS_ERROR_ARGUMENT, "%s", conflicts[i].message);
    return true;
}

/* The name of a class without rows, or NULL. */
static const char *missing_class(const ts_dataset *dataset, ts_rows rows) {
    bool present[TS_MAX_CLASSES];
    ts_find_present_classes(dataset, rows, present);
    for (size_t k = 0; k < dataset->class_count; k++)
        if (!present[k])
            return dataset->class_names[k];
    return NULL;
}

static bool has_one_target(const ts_dataset *dataset, ts_rows rows) {
    for (size_t i = 1; i < rows.count; i++)
        if (dataset->targets.at[rows.at[i]] != dataset->targets.at[rows.at[0]])
            return false;
    return true;
}

bool ts_check_corpus(const ts_dataset *dataset, ts_split rows, bool expects_validation_rows,
                     const ts_options *options, ts_error *error) {
    if (rows.kept.count == 0)
        return ts_fail(error, TS_ERROR_DATA, "there are no rows to train on");
    if (expects_validation_rows && rows.held.count == 0)
        return ts_fail(error, TS_ERROR_DATA, "there are no rows to validate on");
    if (has_one_target(dataset, rows.kept))
        return options->scores
                   ? ts_fail(error, TS_ERROR_DATA, "every row has the same score; add other rows")
                   : ts_fail(error, TS_ERROR_DATA,
                             "there is only one class, \"%s\"; training needs two or more",
                             dataset->class_names[ts_class_of(dataset, rows.kept.at[0])]);
    const char *missing = missing_class(dataset, rows.kept);
    if (missing)
        return ts_fail(error, TS_ERROR_DATA,
                       "the class \"%s\" has validation rows but no training rows; "
                       "drop or rename them",
                       missing);
    if (dataset->class_count > 2 && (*options->positive || options->threshold != 0.5))
        return ts_fail(
            error, TS_ERROR_DATA,
            "there are %zu classes, and positive and threshold are for two; leave them out",
            dataset->class_count);
    return true;
}

bool ts_check_split(const ts_dataset *dataset, ts_split rows, ts_error *error) {
    if (rows.held.count > 0 && rows.kept.count > 0 && !missing_class(dataset, rows.kept))
        return true;
    return ts_fail(error, TS_ERROR_DATA,
                   "too few distinct texts to split %zu rows into training and validation; "
                   "add rows, or train on all of them by setting split to 0",
                   ts_row_count(dataset));
}
