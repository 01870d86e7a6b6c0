#include "cli/answers.h"

#include "records/cells.h"
#include "records/writer.h"

#include <stdio.h>

enum { SUFFIX_BYTES = 16 };

static bool put(ts_bytes *out, const char *string) {
    return ts_bytes_append(out, string, strlen(string));
}

static bool put_name(ts_bytes *out, const answer_style *style, int label) {
    ts_bytes name = style->names[label == TS_UNCERTAIN ? style->model->class_count : (size_t)label];
    return ts_bytes_append(out, name.at, name.count);
}

static bool spell(ts_bytes *out, const answer_style *style, const char *name) {
    out->count = 0;
    if (style->format == TS_FORMAT_JSON)
        return ts_write_json_string(out, ts_text_of(name));
    if (ts_is_table(style->format))
        return ts_write_cell(out, ts_text_of(name), style->separator);
    return put(out, name);
}

bool answer_style_adapt(answer_style *style, const ts_layout *layout) {
    style->format = layout->format;
    style->separator = layout->separator;
    size_t count = style->model->class_count;
    for (size_t i = 0; i < count; i++)
        if (!spell(&style->names[i], style, style->model->class_names[i]))
            return false;
    return spell(&style->names[count], style, "uncertain");
}

void answer_style_free(answer_style *style) {
    for (size_t i = 0; i < TS_COUNT_OF(style->names); i++)
        free(style->names[i].at);
}

/* A file that is classified again keeps its old predictions, and gets predicted_label_2. */
static void make_suffix(char suffix[SUFFIX_BYTES], unsigned earlier_predictions) {
    suffix[0] = '\0';
    if (earlier_predictions)
        snprintf(suffix, SUFFIX_BYTES, "_%u", earlier_predictions + 1);
}

static bool add_heading(ts_bytes *out, const answer_style *style, const char *stem,
                        const char *name, const char *suffix) {
    char heading[sizeof "probability_" + TS_MAX_NAME_BYTES + SUFFIX_BYTES];
    snprintf(heading, sizeof heading, "%s_%s%s", stem, name, suffix);
    return TS_PUSH(*out, style->separator) &&
           ts_write_cell(out, ts_text_of(heading), style->separator);
}

bool write_header(ts_bytes *out, const answer_style *style, const ts_layout *layout) {
    char suffix[SUFFIX_BYTES];
    make_suffix(suffix, layout->earlier_predictions);
    bool ok =
        ts_bytes_append(out, layout->header.data, layout->header.length) &&
        (style->model->class_count ? add_heading(out, style, "predicted", "label", suffix) &&
                                         add_heading(out, style, "predicted", "probability", suffix)
                                   : add_heading(out, style, "predicted", "score", suffix));
    for (size_t i = 0; ok && i < style->probability_count; i++)
        ok = add_heading(out, style, "probability", style->model->class_names[i], suffix);
    return ok && TS_PUSH(*out, '\n');
}

static bool write_line(ts_bytes *out, const answer_style *style, ts_prediction prediction,
                       const double *probabilities) {
    if (prediction.label == TS_NO_TEXT)
        return true;
    bool ok = (!style->model->class_count ||
               (put_name(out, style, prediction.label) && TS_PUSH(*out, '\t'))) &&
              ts_write_decimal(out, prediction.value);
    for (size_t i = 0; ok && i < style->probability_count; i++)
        ok = TS_PUSH(*out, '\t') && put_name(out, style, (int)i) && TS_PUSH(*out, '=') &&
             ts_write_decimal(out, probabilities[i]);
    return ok;
}

static bool write_row(ts_bytes *out, const answer_style *style, const ts_record *record,
                      ts_prediction prediction, const double *probabilities) {
    bool empty = prediction.label == TS_NO_TEXT;
    bool ok = ts_bytes_append(out, record->raw.data, record->raw.length);
    for (unsigned i = 0; ok && i < record->missing_cells; i++)
        ok = TS_PUSH(*out, style->separator);
    if (style->model->class_count)
        ok = ok && TS_PUSH(*out, style->separator) &&
             (empty || put_name(out, style, prediction.label));
    ok =
        ok && TS_PUSH(*out, style->separator) && (empty || ts_write_decimal(out, prediction.value));
    for (size_t i = 0; ok && i < style->probability_count; i++)
        ok = TS_PUSH(*out, style->separator) && (empty || ts_write_decimal(out, probabilities[i]));
    return ok;
}

static bool put_key(ts_bytes *out, const char *name, const char *suffix) {
    return put(out, ",\"predicted_") && put(out, name) && put(out, suffix) && put(out, "\":");
}

static bool put_probabilities(ts_bytes *out, const answer_style *style,
                              const double *probabilities) {
    for (size_t i = 0; i < style->probability_count; i++)
        if (!TS_PUSH(*out, i ? ',' : '{') || !put_name(out, style, (int)i) || !TS_PUSH(*out, ':') ||
            !ts_write_decimal(out, probabilities[i]))
            return false;
    return TS_PUSH(*out, '}');
}

static bool write_object(ts_bytes *out, const answer_style *style, const ts_record *record,
                         ts_prediction prediction, const double *probabilities) {
    ts_text raw = record->raw;
    if (!record->text.data)
        return ts_bytes_append(out, raw.data, raw.length);
    bool empty = prediction.label == TS_NO_TEXT, classes = style->model->class_count;
    char suffix[SUFFIX_BYTES];
    make_suffix(suffix, record->earlier_predictions);

    /* A bare string becomes an object; an object is reopened. */
    bool ok = raw.data[0] == '"'
                  ? put(out, "{\"text\":") && ts_bytes_append(out, raw.data, raw.length)
                  : ts_bytes_append(out, raw.data, raw.length - 1);
    if (classes)
        ok = ok && put_key(out, "label", suffix) &&
             (empty ? put(out, "null") : put_name(out, style, prediction.label));
    ok = ok && put_key(out, classes ? "probability" : "score", suffix) &&
         (empty ? put(out, "null") : ts_write_decimal(out, prediction.value));
    if (style->probability_count)
        ok = ok && put_key(out, "probabilities", suffix) &&
             (empty ? put(out, "null") : put_probabilities(out, style, probabilities));
    return ok && TS_PUSH(*out, '}');
}

bool write_answer(ts_bytes *out, const answer_style *style, const ts_record *record,
                  ts_prediction prediction, const double *probabilities) {
    bool ok = ts_is_lines(style->format) ? write_line(out, style, prediction, probabilities)
              : ts_is_table(style->format)
                  ? write_row(out, style, record, prediction, probabilities)
                  : write_object(out, style, record, prediction, probabilities);
    return ok && TS_PUSH(*out, '\n');
}
