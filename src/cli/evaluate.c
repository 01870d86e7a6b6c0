#include "cli/evaluate.h"

#include "cli/commands.h"
#include "report/evaluation.h"
#include "support/error.h"

#include <strings.h>

bool require_corpus(const cli_options *options, ts_error *error) {
    return options->operands.count || options->classes.count ||
           ts_fail(error, TS_ERROR_ARGUMENT,
                   "no corpus; name a file of labelled tweets, or - for stdin");
}

bool blame_corpus(const corpus *rows, ts_error *error) {
    if (error->status != TS_ERROR_DATA && error->status != TS_ERROR_LIMIT)
        return false;
    const string_list *files = corpus_files(rows);
    ts_error cause = *error;
    if (files->count > 2)
        return ts_fail(error, cause.status, "%s and %zu more files: %s", files->at[0],
                       files->count - 1, cause.message);
    return ts_fail(error, cause.status, "%s%s%s: %s", files->at[0], files->count > 1 ? " and " : "",
                   files->count > 1 ? files->at[1] : "", cause.message);
}

static source_row row_at(const void *rows, size_t row) {
    corpus_row found = corpus_row_at(rows, row);
    return (source_row){found.text, found.file, found.line};
}

static bool write_side_files(const cli_options *options, const evaluation *result,
                             ts_error *error) {
    document out = {0};
    if (options->errors) {
        const char *extension = strrchr(options->errors, '.');
        put_mistakes(&out, result, extension && strcasecmp(extension, ".tsv") == 0 ? '\t' : ',');
        if (!deliver(&out, options->errors, error))
            return false;
    }
    if (!options->html)
        return true;
    put_evaluation_html(&out, result);
    return deliver(&out, options->html, error);
}

bool publish_results(const cli_options *options, const corpus *rows, const ts_model *model,
                     const ts_report *report, ts_error *error) {
    corpus_skips skipped = corpus_skipped(rows);
    evaluation result = {.model = model,
                         .report = report,
                         .validation_files = &options->validation,
                         .validation_file_count = options->validation != NULL,
                         .without_text = skipped.without_text,
                         .without_label = skipped.without_label,
                         .dropped = skipped.dropped,
                         .bad = skipped.bad,
                         .row_at = row_at,
                         .rows = rows};
    if (options->command == COMMAND_VALIDATE) {
        result.validation_files = corpus_files(rows)->at;
        result.validation_file_count = corpus_files(rows)->count;
    }
    if (!write_side_files(options, &result, error) ||
        (options->output && !ts_model_save(model, options->output, error)))
        return false;
    document out = {0};
    (options->json ? put_evaluation_json : put_evaluation_text)(&out, &result);
    return deliver(&out, NULL, error);
}
