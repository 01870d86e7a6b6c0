#include "cli/commands.h"
#include "cli/input.h"
#include "cli/messages.h"
#include "cli/predictor.h"
#include "report/summary.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/text.h"

typedef struct {
    const cli_options *options;
    const ts_model *model;
    size_t class_count;
    size_t classes[TS_MAX_CLASSES]; /* the model's class behind each of the summary's values */
    predictor *workers;
    summary sums;
} summarizer;

/* What a worker finds out about a record. Adding up is left to one thread, in input order, so that
 * the sums round the same way on any number of threads. */
typedef struct {
    int64_t period_number;
    bool has_text, has_date;
    double values[];
} scored_row;

static size_t row_size(const summarizer *run) {
    return sizeof(scored_row) + run->sums.value_count * sizeof(double);
}

static scored_row *row_in(const summarizer *run, const input_batch *batch, size_t index) {
    return (void *)(batch->result.at + index * row_size(run));
}

static bool score_batch(void *context, size_t worker, input_batch *batch, ts_error *error) {
    summarizer *run = context;
    const ts_records *records = &batch->block.records;
    predictor *answers = &run->workers[worker];
    if (!predictor_start(answers, run->model, run->options->classifying, error) ||
        !predictor_run(answers, records, run->class_count, error))
        return false;
    if (!TS_RESERVE(batch->result, records->count * row_size(run)))
        return ts_fail_memory(error);

    for (size_t i = 0; i < records->count; i++) {
        scored_row *row = row_in(run, batch, i);
        int64_t seconds;
        row->has_text = answers->predictions.at[i].label != TS_NO_TEXT;
        row->has_date = run->sums.unit != PERIOD_NONE &&
                        read_date(records->at[i].tag, run->options->date_format, &seconds);
        row->period_number = row->has_date ? period_number(run->sums.unit, seconds) : 0;
        row->values[0] = answers->predictions.at[i].value;
        for (size_t value = 0; run->class_count && value < run->sums.value_count; value++)
            row->values[value] =
                answers->probabilities.at[i * run->class_count + run->classes[value]];
    }
    return true;
}

static bool skip_undated(summarizer *run, const char *file, const ts_record *record,
                         ts_error *error) {
    const char *format = run->options->date_format, *date = record->tag.data;
    int length = (int)TS_MIN(record->tag.length, 60);
    if (!length) {
        run->sums.without_date++;
        return true;
    }
    if (!format && is_ambiguous_date(record->tag))
        return ts_fail(error, TS_ERROR_DATA,
                       "%s:%zu: the order of day, month and year in \"%.*s\" is ambiguous; give it "
                       "with --date-format, such as '%%m/%%d/%%y' or '%%d.%%m.%%Y'",
                       file, record->line, length, date);
    run->sums.bad++;
    if (run->options->skip_bad_rows)
        return true;
    if (format)
        return ts_fail(error, TS_ERROR_DATA,
                       "%s:%zu: \"%.*s\" does not fit --date-format '%s'; correct it, or use "
                       "--skip-bad-rows",
                       file, record->line, length, date, format);
    return ts_fail(error, TS_ERROR_DATA,
                   "%s:%zu: cannot read \"%.*s\" as a date such as 2015-02-24 11:35; use --date, "
                   "--date-format or --skip-bad-rows",
                   file, record->line, length, date);
}

static bool add_batch(void *context, const input_batch *batch, ts_error *error) {
    summarizer *run = context;
    bool ok = true;
    for (size_t i = 0; ok && i < batch->block.records.count; i++) {
        const ts_record *record = &batch->block.records.at[i];
        const scored_row *row = row_in(run, batch, i);
        if (record->problem)
            run->sums.bad++;
        else if (!row->has_text)
            run->sums.without_text++;
        else if (run->sums.unit != PERIOD_NONE && !row->has_date)
            ok = skip_undated(run, batch->layout->name, record, error);
        else
            ok = summary_add(&run->sums, run->options->by ? record->tag : ts_text_of("all"),
                             row->period_number, row->values, error);
    }
    return ok;
}

static bool choose_groups(summary *sums, const cli_options *options, ts_error *error) {
    static const char *const standard_input[] = {"stdin"};
    bool dated = options->date || options->date_format;
    sums->by = options->by ? options->by : dated ? "day" : "group";
    sums->unit = period_named(sums->by);
    sums->files = options->operands.count ? options->operands.at : standard_input;
    sums->file_count = TS_MAX(options->operands.count, 1);
    return !dated || sums->unit != PERIOD_NONE ||
           ts_fail(
               error, TS_ERROR_ARGUMENT,
               "--date and --date-format do nothing for --by %s; use --by hour, day, week or month",
               sums->by);
}

static void choose_values(summarizer *run) {
    const ts_model_info *info = ts_model_describe(run->model);
    summary *sums = &run->sums;
    run->class_count = info->class_count;
    sums->scores = !info->class_count;
    if (sums->scores)
        sums->value_names[sums->value_count++] = "score";
    for (size_t i = 0; i < info->class_count; i++) {
        const char *name = info->class_names[i];
        if (run->options->classifying.binary && info->class_count > 2 &&
            strcmp(name, "positive") != 0 && strcmp(name, "negative") != 0)
            continue;
        run->classes[sums->value_count] = i;
        sums->value_names[sums->value_count++] = name;
    }
}

static bool read_groups(summarizer *run, ts_error *error) {
    const cli_options *options = run->options;
    input_job job = {.reading = reading_options(options),
                     .workers = ts_thread_count(options->settings.threads),
                     .policy = options->skip_bad_rows ? BAD_RECORDS_NAME : BAD_RECORDS_STOP,
                     .context = run,
                     .work = score_batch,
                     .finish = add_batch};
    bool by_time = run->sums.unit != PERIOD_NONE;
    job.reading.tag_kind = by_time ? TS_TAG_DATE : options->by ? TS_TAG_GROUP : TS_TAG_NONE;
    job.reading.tag = by_time ? options->date : options->by;
    job.reading.bulk = true;

    if (!(run->workers = TS_NEW(predictor, job.workers)))
        return ts_fail_memory(error);
    /* Starting one classifier now refuses a wrong --binary before any input is awaited. */
    bool ok = predictor_start(run->workers, run->model, options->classifying, error) &&
              read_inputs(&job, &options->operands, error);
    for (size_t i = 0; i < job.workers; i++)
        predictor_free(&run->workers[i]);
    free(run->workers);
    return ok;
}

static void mention_skipped(size_t count, const char *reason) {
    if (count)
        message("skipped %s row%s %s", as_count(count).text, count == 1 ? "" : "s", reason);
}

static bool publish(const summary *sums, const cli_options *options, ts_error *error) {
    mention_skipped(sums->without_text, "without text");
    mention_skipped(sums->without_date, "without a date");
    mention_skipped(sums->bad, "that could not be read");
    if (!sums->groups.count)
        return ts_fail(error, TS_ERROR_DATA, "%s: no tweets to summarize", sums->files[0]);

    document out = {0};
    if (options->html) {
        put_summary_html(&out, sums);
        if (!deliver(&out, options->html, error))
            return false;
    }
    (options->json ? put_summary_json : put_summary_csv)(&out, sums);
    return deliver(&out, options->output, error);
}

bool command_summarize(const cli_options *options, ts_error *error) {
    summarizer run = {.options = options};
    if (!choose_groups(&run.sums, options, error) || !check_outputs(options, error))
        return false;
    ts_model *model = open_model(options->model, error);
    if (!model)
        return false;
    run.model = model;
    choose_values(&run);
    bool ok = read_groups(&run, error) && summary_sort(&run.sums, error) &&
              publish(&run.sums, options, error);
    summary_free(&run.sums);
    ts_model_free(model);
    return ok;
}
