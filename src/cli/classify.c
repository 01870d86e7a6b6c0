#include "cli/answers.h"
#include "cli/commands.h"
#include "cli/filter.h"
#include "support/error.h"

#include <ctype.h>

typedef struct {
    answer_style style;
    const char *first_file;
    ts_bytes first_shape;
} classification;

static bool adapt_style(void *context, const ts_layout *layout, ts_error *error) {
    classification *run = context;
    return answer_style_adapt(&run->style, layout) || ts_fail_memory(error);
}

/* What files must have in common for their answers to make one file. */
static bool describe_shape(ts_bytes *shape, const ts_layout *layout) {
    bool ok = ts_bytes_format(shape, "%d %d %zu ", ts_is_lines(layout->format), layout->separator,
                              layout->width);
    for (size_t i = 0; ok && i < layout->header.length; i++)
        if (layout->header.data[i] != '"' && layout->header.data[i] != ' ')
            ok = TS_PUSH(*shape, (char)tolower((unsigned char)layout->header.data[i]));
    return ok;
}

static bool check_shape(const classification *run, const ts_layout *layout, ts_error *error) {
    ts_bytes shape = {0};
    bool ok = describe_shape(&shape, layout) || ts_fail_memory(error);
    if (ok && (shape.count != run->first_shape.count ||
               memcmp(shape.at, run->first_shape.at, shape.count) != 0))
        ok = ts_fail(error, TS_ERROR_DATA,
                     "%s: its format or columns differ from those of %s; classify them separately",
                     layout->name, run->first_file);
    free(shape.at);
    return ok;
}

static bool head_file(void *context, const ts_layout *layout, ts_bytes *out, ts_error *error) {
    classification *run = context;
    if (run->first_file)
        return check_shape(run, layout, error);
    run->first_file = layout->name;
    return (describe_shape(&run->first_shape, layout) &&
            (!layout->header.length || write_header(out, &run->style, layout))) ||
           ts_fail_memory(error);
}

static bool classify_batch(void *context, predictor *worker, input_batch *batch, ts_error *error) {
    const answer_style *style = &((const classification *)context)->style;
    const ts_records *records = &batch->block.records;
    if (!predictor_run(worker, records, style->probability_count, error))
        return false;
    for (size_t i = 0; i < records->count; i++)
        if (has_answer(batch->layout, &records->at[i]) &&
            !write_answer(&batch->result, style, &records->at[i], worker->predictions.at[i],
                          worker->probabilities.at + i * style->probability_count))
            return ts_fail_memory(error);
    return true;
}

bool command_classify(const cli_options *options, ts_error *error) {
    ts_model *model = open_model(options->model, error);
    if (!model)
        return false;
    const ts_model_info *info = ts_model_describe(model);
    classification run = {
        .style = {.model = info,
                  .probability_count = options->probabilities ? info->class_count : 0}};
    bool ok = options->probabilities && !info->class_count
                  ? ts_fail(error, TS_ERROR_ARGUMENT,
                            "a model of scores has no probabilities; leave out --probabilities")
                  : run_filter(options, model,
                               (filter_steps){&run, adapt_style, head_file, classify_batch}, error);
    answer_style_free(&run.style);
    free(run.first_shape.at);
    ts_model_free(model);
    return ok;
}
