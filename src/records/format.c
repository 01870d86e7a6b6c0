#include "records/format.h"

#include "records/cells.h"
#include "records/json_frame.h"
#include "records/utf8.h"
#include "support/error.h"

enum { JUDGED_BYTES = 4096, JUDGED_LINES = 20 };

static const ts_format_name format_names[] = {
    {"lines", TS_FORMAT_LINES, false},       {"csv", TS_FORMAT_CSV, false},
    {"tsv", TS_FORMAT_TSV, false},           {"tab", TS_FORMAT_TSV, false},
    {"json", TS_FORMAT_JSON, false},         {"js", TS_FORMAT_JSON, false},
    {"jsonl", TS_FORMAT_JSON, true},         {"ndjson", TS_FORMAT_JSON, true},
    {"fasttext", TS_FORMAT_FASTTEXT, false}, {"ft", TS_FORMAT_FASTTEXT, false},
};

static bool has_extension(ts_text path, const char *extension) {
    size_t length = strlen(extension);
    return path.length > length && path.data[path.length - length - 1] == '.' &&
           strncasecmp(path.data + path.length - length, extension, length) == 0;
}

bool ts_format_by_name(const char *path, const char *option, const ts_format_name **found,
                       ts_error *error) {
    ts_text name = ts_text_of(path);
    if (has_extension(name, "gz"))
        name.length -= strlen(".gz");
    if (option && (strcasecmp(option, "text") == 0 || strcasecmp(option, "txt") == 0))
        option = "lines";
    *found = NULL;
    for (size_t i = 0; i < TS_COUNT_OF(format_names); i++)
        if (option ? strcasecmp(option, format_names[i].name) == 0
                   : has_extension(name, format_names[i].name))
            *found = &format_names[i];
    return *found || !option ||
           ts_fail(error, TS_ERROR_ARGUMENT,
                   "unknown --format '%s'; choose lines, tsv, csv, json, jsonl or fasttext",
                   option);
}

ts_format ts_format_by_content(ts_unread input, bool is_stdin, const ts_reader_options *options) {
    ts_text start = ts_text_between(input.next, input.end);
    size_t lines = 0, with_tab = 0, with_prefix = 0;
    for (ts_frame line; input.next < input.end && lines < JUDGED_LINES; input.next = line.next) {
        ts_frame_line(input, &line);
        lines += ts_trim(line.raw).length > 0;
        with_tab += memchr(line.raw.data, '\t', line.raw.length) != NULL;
        with_prefix += ts_starts_with(ts_trim(line.raw), TS_FASTTEXT_PREFIX);
    }
    /* A tweet may look like anything, so only a caller who needs fields gets a table or JSON. */
    bool needs_fields = options->tag_kind != TS_TAG_NONE || options->text;
    if (2 * with_prefix > lines && (needs_fields || !is_stdin))
        return TS_FORMAT_FASTTEXT;
    if (!needs_fields)
        return TS_FORMAT_LINES;
    if (ts_json_begins(start))
        return TS_FORMAT_JSON;
    return 2 * with_tab >= lines ? TS_FORMAT_TSV : TS_FORMAT_CSV;
}

/* The counts leave room for a few stray bytes in even the shortest input. */
bool ts_check_is_text(ts_text start, const char *name, const char *encoding, ts_error *error) {
    start.length = TS_MIN(start.length, JUDGED_BYTES);
    size_t zeros = 0, controls = 0, bad = ts_utf8_count_bad(start);
    for (size_t i = 0; i < start.length; i++) {
        unsigned char byte = (unsigned char)start.data[i];
        zeros += byte == 0;
        controls += byte < '\t' || (byte > '\r' && byte < ' ' && byte != '\x1b');
    }
    bool marked = zeros && (ts_starts_with(start, "\xff\xfe") || ts_starts_with(start, "\xfe\xff"));
    if (marked || (zeros >= 3 && 5 * zeros >= 2 * start.length && 3 * zeros <= 2 * start.length))
        return ts_fail(error, TS_ERROR_DATA,
                       "%s: is not %s text; it looks like UTF-16, so try --encoding %s", name,
                       encoding,
                       marked          ? "utf-16"
                       : start.data[0] ? "utf-16le"
                                       : "utf-16be");
    return ((controls < 16 || 20 * controls < start.length) &&
            (bad < 32 || 3 * bad < start.length)) ||
           ts_fail(
               error, TS_ERROR_DATA,
               "%s: is not %s text; if it is text in another encoding, name that with --encoding",
               name, encoding);
}

char ts_line_ending(ts_text start, bool is_table) {
    const char *end = start.data + start.length;
    if (!ts_find(start.data, end, '\r') || (!is_table && ts_find(start.data, end, '\n')))
        return '\n';
    size_t feeds = 0, lone_returns = 0;
    for (const char *at = start.data; at < end; at++) {
        feeds += *at == '\n';
        lone_returns += *at == '\r' && (at + 1 == end || (at[1] != '\n' && at[1] != '\r'));
    }
    return lone_returns > feeds + !is_table ? '\r' : '\n';
}
