#include "cli/commands.h"
#include "cli/evaluate.h"
#include "cli/messages.h"
#include "cli/spelling.h"
#include "support/error.h"
#include "support/text.h"

typedef struct {
    const cli_options *options;
    ts_options settings;
    ts_model *base;
    corpus *rows;
    ts_trainer *trainer;
    ts_model *model;
    ts_report *report;
} training;

static bool add_rows(void *context, const ts_text *texts, const double *targets, size_t count,
                     ts_error *error) {
    training *run = context;
    count_rows_read(count);
    return ts_trainer_add(run->trainer, texts, targets, count, error) ||
           blame_corpus(run->rows, error);
}

static bool check_call(const cli_options *options, ts_error *error) {
    if (options->errors && !options->validation && options->settings.split == 0)
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "--errors lists validation tweets, and --split 0 leaves none; "
                       "give a split or --validation");
    return require_corpus(options, error) && check_outputs(options, error);
}

static bool start_trainer(training *run, ts_error *error) {
    const cli_options *options = run->options;
    if ((options->base && !(run->base = open_model(options->base, error))) ||
        !(run->rows = corpus_new(options, NULL, error)))
        return false;
    label_name positive;
    if (normalize_label(ts_text_of(run->settings.positive), &positive))
        memcpy(run->settings.positive, positive.text, strlen(positive.text) + 1);
    run->settings.base = run->base;
    run->settings.learning_curve = options->html != NULL;
    run->settings.progress = show_progress;
    if (!(run->trainer = ts_trainer_new(&run->settings, error)))
        return false;

    /* Without their folders: a model gets shared, and its bytes do not depend on where it is made.
     */
    const string_list *files = corpus_files(run->rows);
    for (size_t i = 0; i < files->count; i++)
        if (!ts_trainer_name_corpus(run->trainer, basename(files->at[i]), error))
            return false;
    return true;
}

static bool read_rows(training *run, ts_error *error) {
    if (!corpus_read(run->rows, add_rows, run, error))
        return false;
    if (!run->options->validation)
        return true;
    ts_trainer_begin_validation(run->trainer);
    return corpus_read_validation(run->rows, add_rows, run, error);
}

static bool fit(training *run, ts_error *error) {
    size_t name_count;
    const char *const *names = corpus_classes(run->rows, &name_count);
    run->model = ts_trainer_fit(run->trainer, names, name_count, &run->report, error);
    ts_trainer_free(run->trainer);
    run->trainer = NULL;
    return run->model || blame_corpus(run->rows, error);
}

bool command_train(const cli_options *options, ts_error *error) {
    training run = {.options = options, .settings = options->settings};
    bool ok = check_call(options, error) && start_trainer(&run, error) && read_rows(&run, error) &&
              fit(&run, error) && publish_results(options, run.rows, run.model, run.report, error);
    if (ok && !options->output)
        message("the model was not saved; add -o MODEL to keep it");
    ts_report_free(run.report);
    ts_model_free(run.model);
    ts_trainer_free(run.trainer);
    corpus_free(run.rows);
    ts_model_free(run.base);
    return ok;
}
