#include "cli/commands.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "report/explanation.h"
#include "support/text.h"

typedef struct {
    const cli_options *options;
    const ts_model_info *info;
    ts_classifier *classifier;
    bool coloured, started;
} explainer;

static bool explain(explainer *run, ts_text text, ts_error *error) {
    double threshold = run->options->classifying.threshold;
    explained_tweet tweet = {text, ts_explain(run->classifier, text, error), run->info,
                             threshold == TS_AUTO ? run->info->options.threshold : threshold};
    if (!tweet.why)
        return false;
    document out = {0};
    if (run->options->json) {
        put_explanation_json(&out, &tweet);
    } else {
        put(&out, "%s", run->started ? "\n" : "");
        put_explanation_text(&out, &tweet, run->coloured);
    }
    run->started = true;
    return deliver(&out, NULL, error);
}

static bool explain_batch(void *context, const input_batch *batch, ts_error *error) {
    for (size_t i = 0; i < batch->block.records.count; i++)
        if (!explain(context, batch->block.records.at[i].text, error))
            return false;
    return true;
}

static bool explain_stdin(explainer *run, ts_error *error) {
    input_job job = {.reading = reading_options(run->options),
                     .workers = 1,
                     .policy = BAD_RECORDS_NAME,
                     .context = run,
                     .finish = explain_batch};
    return check_outputs(run->options, error) && read_input(&job, "-", error) && !job.bad_records;
}

bool command_explain(const cli_options *options, ts_error *error) {
    ts_model *model = open_model(options->model, error);
    if (!model)
        return false;
    explainer run = {.options = options,
                     .info = ts_model_describe(model),
                     .classifier = ts_classifier_new(model, &options->classifying, error),
                     .coloured = stdout_takes_colour()};
    bool ok = run.classifier && (options->operands.count || explain_stdin(&run, error));
    for (size_t i = 0; ok && i < options->operands.count; i++)
        ok = explain(&run, ts_text_of(options->operands.at[i]), error);
    ts_classifier_free(run.classifier);
    ts_model_free(model);
    return ok;
}
