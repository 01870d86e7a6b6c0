#include "cli/corpus.h"

#include "cli/input.h"
#include "cli/label_file.h"
#include "cli/label_names.h"
#include "cli/messages.h"
#include "records/cells.h"
#include "records/source.h"
#include "support/error.h"
#include "support/parallel.h"

/* The sink has threads of its own; these only keep it fed, and each holds megabytes. */
enum { MAX_WORKERS = 4 };

struct corpus {
    const cli_options *options;
    const ts_model_info *model; /* NULL in training */
    label_set labels;
    string_list files;
    corpus_skips skips;
    TS_ARRAY(ts_text) texts;
    TS_ARRAY(double) targets;
    TS_ARRAY(corpus_row) kept;
    ts_arena kept_texts;
};

typedef struct {
    const char *path, *label_path;
    ts_text class_name; /* of a --class file */
} corpus_file;

/* The reading of one file. */
typedef struct {
    corpus *rows;
    corpus_file file;
    corpus_sink sink;
    void *sink_context;
    input_job job;
    label_file parallel;
    size_t row_count;
    corpus_skips skips;
} pass;

/* The operands, then each --class. */
static corpus_file file_at(const cli_options *options, size_t index) {
    if (index < options->operands.count)
        return (corpus_file){.path = options->operands.at[index],
                             .label_path = options->label_file};
    ts_text path = ts_text_of(options->classes.at[index - options->operands.count]);
    ts_text name = ts_text_take(&path, '=');
    return (corpus_file){.path = path.length ? path.data : "", .class_name = ts_trim(name)};
}

static bool list_files(corpus *rows, ts_error *error) {
    const cli_options *options = rows->options;
    size_t count = options->operands.count + options->classes.count;
    if (!count)
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "no corpus given; name a file, - for stdin, or --class NAME=FILE");
    if (options->label_file && options->operands.count != 1)
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "--label-file goes with exactly one file of texts");
    if (options->validation_label_file && !options->validation)
        return ts_fail(error, TS_ERROR_ARGUMENT, "--validation-label-file needs --validation");
    for (size_t i = 0; i < count; i++) {
        corpus_file file = file_at(options, i);
        if (file.class_name.data && (!file.class_name.length || !*file.path))
            return ts_fail(error, TS_ERROR_ARGUMENT,
                           "--class takes NAME=FILE, such as positive=good.txt");
        if (!check_readable(file.path, error))
            return false;
        if (!TS_PUSH(rows->files, ts_source_name(file.path)))
            return ts_fail_memory(error);
    }
    return check_readable(options->validation, error) &&
           check_readable(options->validation_label_file, error);
}

corpus *corpus_new(const cli_options *options, const ts_model *model, ts_error *error) {
    corpus *rows = calloc(1, sizeof *rows);
    if (!rows) {
        ts_fail_memory(error);
        return NULL;
    }
    rows->options = options;
    rows->model = model ? ts_model_describe(model) : NULL;
    bool scores = model ? !rows->model->class_count : options->settings.scores;
    if (labels_start(&rows->labels, options->labels, scores, error) && list_files(rows, error))
        return rows;
    corpus_free(rows);
    return NULL;
}

void corpus_free(corpus *rows) {
    if (!rows)
        return;
    labels_free(&rows->labels);
    free(rows->files.at);
    free(rows->texts.at);
    free(rows->targets.at);
    free(rows->kept.at);
    ts_arena_free(&rows->kept_texts);
    free(rows);
}

static bool add_row(pass *reading, corpus_row row, double target) {
    corpus *rows = reading->rows;
    if (reading->file.class_name.data && !rows->labels.scores)
        rows->labels.classes[(size_t)target].vouched_for = true;
    if (!TS_PUSH(rows->texts, row.text) || !TS_PUSH(rows->targets, target))
        return false;
    return !(rows->options->errors || rows->options->html) ||
           (ts_arena_keep(&rows->kept_texts, &row.text) && TS_PUSH(rows->kept, row));
}

static bool take_record(pass *reading, const ts_record *record, const char *file, ts_error *error) {
    corpus_row row = {ts_trim(record->text), file, record->line}, label = row;
    label.text = reading->file.class_name.data ? reading->file.class_name : record->tag;
    if (reading->parallel.reader) {
        ts_record line;
        if (!label_file_next(&reading->parallel, record, file, &line, error))
            return false;
        label = (corpus_row){line.text, ts_source_name(reading->file.label_path), line.line};
    }
    if (!row.text.length) {
        reading->skips.without_text += !record->problem;
        return true;
    }
    label_reading read;
    if (!labels_read(&reading->rows->labels, label.text, label.file, label.line, &read, error))
        return false;
    if (read.outcome == LABEL_BAD)
        return report_bad_record(&reading->job, label.file, label.line, read.problem, error);
    reading->skips.without_label += read.outcome == LABEL_MISSING;
    reading->skips.dropped += read.outcome == LABEL_DROPPED;
    return read.outcome != LABEL_FOUND || add_row(reading, row, read.target) ||
           ts_fail_memory(error);
}

static bool take_batch(void *context, const input_batch *batch, ts_error *error) {
    pass *reading = context;
    corpus *rows = reading->rows;
    rows->texts.count = rows->targets.count = 0;
    for (size_t i = 0; i < batch->block.records.count; i++)
        if (!take_record(reading, &batch->block.records.at[i], batch->layout->name, error))
            return false;
    reading->row_count += rows->texts.count;
    return !rows->texts.count || reading->sink(reading->sink_context, rows->texts.at,
                                               rows->targets.at, rows->texts.count, error);
}

static void count_skipped(size_t *total, size_t count, const char *file, const char *reason) {
    if (count)
        message("%s: skipped %zu row%s %s", file, count, count == 1 ? "" : "s", reason);
    *total += count;
}

static bool sum_up(const pass *reading, const char *file, ts_error *error) {
    corpus_skips *total = &reading->rows->skips, skips = reading->skips;
    count_skipped(&total->without_text, skips.without_text, file, "without text");
    count_skipped(&total->without_label, skips.without_label, file, "without a label");
    count_skipped(&total->dropped, skips.dropped, file, "that --labels drops");
    count_skipped(&total->bad, reading->job.bad_records, file, "that could not be read");
    if (reading->row_count || skips.dropped)
        return true;
    return ts_fail(error, TS_ERROR_DATA, "%s: %s", file,
                   skips.without_label
                       ? "no row has a label; say where they are with --label, "
                         "--label-file or --class"
                       : "is empty, or has no rows with text; a corpus needs tweets with labels");
}

static bool read_file(corpus *rows, corpus_file file, corpus_sink sink, void *context,
                      ts_error *error) {
    const cli_options *options = rows->options;
    pass reading = {.rows = rows, .file = file, .sink = sink, .sink_context = context};
    reading.job =
        (input_job){.reading = reading_options(options),
                    .workers = TS_MIN(ts_thread_count(options->settings.threads), MAX_WORKERS),
                    .policy = options->skip_bad_rows ? BAD_RECORDS_NAME : BAD_RECORDS_STOP,
                    .context = &reading,
                    .finish = take_batch};
    reading.job.reading.bulk = true;
    if (!file.class_name.data && !file.label_path) {
        reading.job.reading.tag = options->label;
        reading.job.reading.tag_kind = rows->labels.scores ? TS_TAG_SCORE : TS_TAG_LABEL;
    }
    const char *name = ts_source_name(file.path);
    bool ok = (!file.label_path ||
               label_file_open(&reading.parallel, file.label_path, options->encoding, error)) &&
              read_input(&reading.job, file.path, error) &&
              (!file.label_path || label_file_finish(&reading.parallel, name, error)) &&
              sum_up(&reading, name, error) && check_file_scheme(&rows->labels, name, error);
    label_file_close(&reading.parallel);
    return ok;
}

bool corpus_read(corpus *rows, corpus_sink sink, void *context, ts_error *error) {
    for (size_t i = 0; i < rows->files.count; i++)
        if (!read_file(rows, file_at(rows->options, i), sink, context, error))
            return false;
    if (!rows->labels.scores && !rows->labels.class_count)
        return ts_fail(error, TS_ERROR_DATA, "%s: --labels drops every row", rows->files.at[0]);
    if (!rows->model)
        return settle_training_labels(&rows->labels, error);
    return settle_known_labels(&rows->labels, rows->model->class_names, rows->model->class_count,
                               "the model", rows->options->classifying.binary, error);
}

bool corpus_read_validation(corpus *rows, corpus_sink sink, void *context, ts_error *error) {
    corpus_file file = {.path = rows->options->validation,
                        .label_path = rows->options->validation_label_file};
    return read_file(rows, file, sink, context, error) &&
           settle_known_labels(&rows->labels, rows->labels.names, rows->labels.settled_count,
                               "the training rows", false, error);
}

const char *const *corpus_classes(const corpus *rows, size_t *count) {
    *count = rows->labels.class_count;
    return rows->labels.names;
}

const string_list *corpus_files(const corpus *rows) {
    return &rows->files;
}

corpus_skips corpus_skipped(const corpus *rows) {
    return rows->skips;
}

corpus_row corpus_row_at(const corpus *rows, size_t row) {
    return rows->kept.at[row];
}
