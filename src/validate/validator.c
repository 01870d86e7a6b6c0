/* Measures a finished model on labelled rows. */
#include "model/model.h"
#include "support/error.h"
#include "validate/classes.h"
#include "validate/report.h"

struct ts_validator {
    const ts_model *model;
    ts_classify_options options;
    ts_dataset dataset;
    ts_loader *loader; /* NULL once the report is made */
};

ts_validator *ts_validator_new(const ts_model *model, const ts_classify_options *options,
                               ts_error *error) {
    ts_validator *validator = calloc(1, sizeof *validator);
    if (!validator) {
        ts_fail_memory(error);
        return NULL;
    }
    validator->model = model;
    validator->options = options ? *options : ts_classify_options_default();
    validator->options.min_confidence = 0;
    ts_options settings = model->info.options;
    settings.threads = validator->options.threads;
    validator->loader = ts_loader_new(&validator->dataset, &settings, &model->lists, error);
    if (validator->loader)
        return validator;
    ts_validator_free(validator);
    return NULL;
}

void ts_validator_free(ts_validator *validator) {
    if (!validator)
        return;
    ts_loader_free(validator->loader);
    ts_dataset_free(&validator->dataset);
    free(validator);
}

static bool check_open(const ts_validator *validator, ts_error *error) {
    return validator->loader ||
           ts_fail(error, TS_ERROR_ARGUMENT, "this validator has made its report; make a new one");
}

bool ts_validator_add(ts_validator *validator, const ts_text *texts, const double *targets,
                      size_t count, ts_error *error) {
    return check_open(validator, error) &&
           ts_loader_add(validator->loader, texts, targets, count, error);
}

static bool match_classes(ts_validator *validator, const char *const *names, size_t name_count,
                          ts_split *rows, ts_error *error) {
    const ts_model_info *model = &validator->model->info;
    ts_dataset *dataset = &validator->dataset;
    if (!ts_dataset_name_classes(dataset, names, name_count, error))
        return false;
    validator->options.binary |= ts_implies_binary(model, dataset, rows->held);
    return ts_adopt_classes(model, &validator->options, dataset, rows, error);
}

static bool validate(ts_validator *validator, const char *const *names, size_t name_count,
                     ts_report_store *store, ts_error *error) {
    const ts_model *model = validator->model;
    ts_dataset *dataset = &validator->dataset;
    ts_split rows = {0};
    ts_judge judge = {0};
    bool ok = ts_split_at(dataset, 0, &rows, error) &&
              (model->info.class_count == 0 ||
               match_classes(validator, names, name_count, &rows, error)) &&
              (rows.held.count > 0 ||
               ts_fail(error, TS_ERROR_DATA, "there are no rows to validate on%s",
                       ts_row_count(dataset) ? " once the neutral ones are skipped" : "")) &&
              ts_find_copies(dataset, validator->options.threads, error) &&
              ts_judge_init(&judge, model, dataset, &validator->options, error) &&
              ts_fill_report(store, &judge, rows, error);
    store->report.neutral_rows_skipped = ts_row_count(dataset) - rows.held.count;
    ts_judge_free(&judge);
    ts_split_free(&rows);
    return ok;
}

ts_report *ts_validator_report(ts_validator *validator, const char *const *class_names,
                               size_t name_count, ts_error *error) {
    if (!check_open(validator, error))
        return NULL;
    ts_loader_free(validator->loader);
    validator->loader = NULL;
    ts_report_store *store = calloc(1, sizeof *store);
    if (store ? validate(validator, class_names, name_count, store, error) : ts_fail_memory(error))
        return &store->report;
    ts_report_free((ts_report *)store);
    return NULL;
}
