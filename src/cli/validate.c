#include "cli/commands.h"
#include "cli/evaluate.h"
#include "cli/messages.h"

typedef struct {
    ts_model *model;
    corpus *rows;
    ts_validator *validator;
    ts_report *report;
} validation;

static bool add_rows(void *context, const ts_text *texts, const double *targets, size_t count,
                     ts_error *error) {
    validation *run = context;
    count_rows_read(count);
    return ts_validator_add(run->validator, texts, targets, count, error) ||
           blame_corpus(run->rows, error);
}

static bool measure(validation *run, const cli_options *options, ts_error *error) {
    if (!(run->model = open_model(options->model, error)) ||
        !(run->validator = ts_validator_new(run->model, &options->classifying, error)) ||
        !(run->rows = corpus_new(options, run->model, error)) ||
        !corpus_read(run->rows, add_rows, run, error))
        return false;
    size_t name_count;
    const char *const *names = corpus_classes(run->rows, &name_count);
    run->report = ts_validator_report(run->validator, names, name_count, error);
    return run->report || blame_corpus(run->rows, error);
}

bool command_validate(const cli_options *options, ts_error *error) {
    validation run = {0};
    bool ok = require_corpus(options, error) && check_outputs(options, error) &&
              measure(&run, options, error) &&
              publish_results(options, run.rows, run.model, run.report, error);
    ts_report_free(run.report);
    corpus_free(run.rows);
    ts_validator_free(run.validator);
    ts_model_free(run.model);
    return ok;
}
