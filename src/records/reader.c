#include "records/reader.h"

#include "records/block.h"
#include "records/format.h"
#include "records/json_frame.h"
#include "records/names.h"
#include "records/source.h"
#include "records/table.h"
#include "records/utf8.h"
#include "support/error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    SAMPLE_BYTES = 1 << 16,
    BLOCK_BYTES = 1 << 17, /* stays in the core's cache between reading and classifying */
    BULK_BLOCK_BYTES = 1 << 21,
    SAMPLE_PATIENCE_MS = 50, /* how long a table on a slow pipe waits for more rows to judge by */
    RESCAN_BYTES_PER_MS = 1 << 16
};

struct ts_reader {
    /* Fixed once open. */
    ts_reader_options options;
    ts_layout layout;
    ts_table table;
    bool json_lines;
    ts_arena arena;

    /* For ts_reader_take() alone. */
    ts_source *source;
    ts_bytes buffer;
    size_t used, line;
    char newline;
    ts_json_framer json;
    size_t header_bad_bytes, header_line;
};

/* Files joined by cat bring their byte-order marks along, so any record may start with one. */
static void skip_mark(ts_unread *input) {
    if (ts_starts_with(ts_text_between(input->next, input->end), BYTE_ORDER_MARK))
        input->next += strlen(BYTE_ORDER_MARK);
}

static ts_unread unread(const ts_reader *reader) {
    ts_unread input = {reader->buffer.at + reader->used, reader->buffer.at + reader->buffer.count,
                       ts_source_ended(reader->source), reader->newline};
    skip_mark(&input);
    return input;
}

static bool refuse_record(const ts_reader *reader, ts_error *error) {
    return ts_fail(error, TS_ERROR_LIMIT,
                   "%s:%zu: the record is longer than %d MiB; check --format and the line endings",
                   reader->layout.name, reader->line, TS_MAX_RECORD_BYTES >> 20);
}

/* An unfinished record is scanned again after each read. Reading as much again, and waiting in
 * proportion, keeps that linear. */
static bool read_more(ts_reader *reader, size_t wanted, int patience_ms, ts_error *error) {
    size_t kept = reader->buffer.count - reader->used, most = TS_MAX_RECORD_BYTES + sizeof "\r\n";
    if (kept >= most)
        return refuse_record(reader, error);
    memmove(reader->buffer.at, reader->buffer.at + reader->used, kept);
    reader->buffer.count = kept;
    reader->used = 0;
    patience_ms += (int)(kept / RESCAN_BYTES_PER_MS);
    return ts_source_read(reader->source, &reader->buffer,
                          TS_MIN(TS_MAX(wanted, kept), most - kept),
                          reader->options.bulk ? TS_WAIT_FOREVER : patience_ms, error);
}

/* ---- Opening ---- */

/* A table needs a line with something on it; plain lines are answered from the first. */
static bool read_sample(ts_reader *reader, bool structured, ts_error *error) {
    for (;;) {
        if (!read_more(reader, SAMPLE_BYTES, structured ? SAMPLE_PATIENCE_MS : 0, error))
            return false;
        ts_unread input = unread(reader);
        ts_text start = ts_text_between(input.next, input.end);
        const char *first = structured ? ts_trim(start).data : start.data;
        bool enough = input.complete || ts_find(first, input.end, '\n') ||
                      (start.length >= SAMPLE_BYTES / 2 &&
                       (!ts_is_table(reader->layout.format) || ts_find(first, input.end, '\r')));
        const char *encoding = reader->options.encoding ? reader->options.encoding : "UTF-8";
        if ((enough || start.length >= SAMPLE_BYTES / 2) &&
            !ts_check_is_text(start, reader->layout.name, encoding, error))
            return false;
        if (enough)
            return true;
    }
}

static bool open_table(ts_reader *reader, ts_error *error) {
    ts_frame preamble;
    ts_text *header = &reader->layout.header;
    /* The first row may be incomplete where the sample ends. */
    for (;;) {
        if (!ts_table_open(&reader->table, unread(reader), &reader->options, &reader->layout,
                           &reader->arena, &preamble, error))
            return false;
        if (reader->layout.width || ts_source_ended(reader->source))
            break;
        if (!read_more(reader, SAMPLE_BYTES, SAMPLE_PATIENCE_MS, error))
            return false;
    }
    reader->used = (size_t)(preamble.next - reader->buffer.at);
    reader->line += preamble.lines;
    reader->header_line = TS_MAX(preamble.lines, 1);
    reader->header_bad_bytes = ts_utf8_count_bad(*header);
    return !reader->header_bad_bytes ||
           ts_utf8_mend(&reader->arena, header, reader->header_bad_bytes) || ts_fail_memory(error);
}

static bool check_needs_no_columns(const ts_reader *reader, ts_error *error) {
    const ts_reader_options *options = &reader->options;
    bool has_tag = reader->layout.format == TS_FORMAT_FASTTEXT && !options->tag &&
                   options->tag_kind != TS_TAG_DATE;
    ts_tag_kind lacking = has_tag || options->text ? TS_TAG_NONE : options->tag_kind;
    return (lacking == TS_TAG_NONE && !options->text) ||
           ts_fail(error, TS_ERROR_ARGUMENT,
                   "%s: lines of text have no %s column; give --format csv, tsv or json%s",
                   reader->layout.name, ts_tag_noun(lacking),
                   lacking == TS_TAG_LABEL ? ", or use --class or --label-file" : "");
}

static bool start(ts_reader *reader, const char *path, ts_error *error) {
    const ts_reader_options *options = &reader->options;
    ts_layout *layout = &reader->layout;
    const ts_format_name *named;
    if (!ts_format_by_name(path, options->format, &named, error) ||
        !(reader->source = ts_source_open(path, options->encoding, error)))
        return false;
    layout->format = named ? named->format : TS_FORMAT_LINES;
    bool structured =
        ts_is_table(layout->format) || options->tag_kind != TS_TAG_NONE || options->text;
    if (!(TS_RESERVE(reader->buffer, 1) || ts_fail_memory(error)) ||
        !read_sample(reader, structured, error))
        return false;

    if (!named)
        layout->format = ts_format_by_content(unread(reader), strcmp(path, "-") == 0, options);
    reader->newline = ts_line_ending((ts_text){reader->buffer.at, reader->buffer.count},
                                     ts_is_table(layout->format));
    if (ts_is_table(layout->format))
        return open_table(reader, error);
    if (layout->format != TS_FORMAT_JSON)
        return check_needs_no_columns(reader, error);
    reader->json_lines = ts_json_is_lines(unread(reader), named && named->json_lines);
    return true;
}

ts_reader *ts_reader_open(const char *path, const ts_reader_options *options, ts_error *error) {
    ts_reader *reader = malloc(sizeof *reader);
    if (!reader) {
        ts_fail_memory(error);
        return NULL;
    }
    *reader = (ts_reader){
        .options = *options, .layout.name = ts_source_name(path), .line = 1, .newline = '\n'};
    if (start(reader, path, error))
        return reader;
    ts_reader_close(reader);
    return NULL;
}

void ts_reader_close(ts_reader *reader) {
    if (!reader)
        return;
    ts_source_close(reader->source);
    ts_arena_free(&reader->arena);
    free(reader->buffer.at);
    free(reader);
}

const ts_layout *ts_reader_layout(const ts_reader *reader) {
    return &reader->layout;
}

/* ---- Taking blocks ---- */

/* `next` is NULL when the record is incomplete. Each branch has its own frame so that a line's can
 * stay in registers. */
static ts_frame next_frame(ts_reader *reader, ts_unread input) {
    ts_frame line, row;
    bool document = reader->layout.format == TS_FORMAT_JSON && !reader->json_lines;
    if (!document && !reader->table.dialect.quoting)
        return ts_frame_line(input, &line) ? line : (ts_frame){0};
    bool whole = document ? ts_frame_json(&reader->json, input, &row)
                          : ts_frame_row(reader->table.dialect, input, &row);
    return whole ? row : (ts_frame){0};
}

/* The block gets its own copy of the bytes, so that the next read can start at once. */
static bool frame_records(ts_reader *reader, ts_block *block, size_t size, ts_error *error) {
    ts_unread input = unread(reader);
    const char *start = input.next;
    ts_frame frame;
    while (input.next < input.end && (size_t)(input.next - start) < size &&
           block->records.count < TS_BLOCK_RECORDS && (frame = next_frame(reader, input)).next) {
        if (frame.raw.length > TS_MAX_RECORD_BYTES)
            return refuse_record(reader, error);
        if (frame.raw.data &&
            !TS_PUSH(block->records,
                     (ts_record){.raw = frame.raw, .problem = frame.problem, .line = reader->line}))
            return ts_fail_memory(error);
        reader->line += frame.lines;
        input.next = frame.next;
        skip_mark(&input);
    }
    reader->used = (size_t)(input.next - reader->buffer.at);
    block->bytes.count = 0;
    if (!ts_bytes_append(&block->bytes, start, (size_t)(input.next - start)))
        return ts_fail_memory(error);
    for (size_t i = 0; i < block->records.count; i++)
        block->records.at[i].raw.data = block->bytes.at + (block->records.at[i].raw.data - start);
    return true;
}

static bool end_input(ts_reader *reader, ts_block *block, ts_error *error) {
    if (!reader->json.in_array)
        return true;
    reader->json.in_array = false;
    ts_record rest = {
        .raw = ts_text_of(""), .problem = "the JSON array is cut off", .line = reader->line};
    return TS_PUSH(block->records, rest) || ts_fail_memory(error);
}

bool ts_reader_take(ts_reader *reader, ts_block *block, ts_error *error) {
    size_t size = reader->options.bulk ? BULK_BLOCK_BYTES : BLOCK_BYTES;
    if (block->bytes.capacity > 4 * size)
        ts_block_free(block);
    ts_arena_free(&block->arena);
    block->records.count = 0;
    block->bad_bytes = reader->header_bad_bytes;
    block->first_bad_line = reader->header_line;
    reader->header_bad_bytes = 0;

    for (;;) {
        if (!frame_records(reader, block, size, error))
            return false;
        if (block->records.count)
            return true;
        if (block->bytes.count)
            continue;
        if (ts_source_ended(reader->source))
            return end_input(reader, block, error);
        if (!read_more(reader, size, 0, error))
            return false;
    }
}

bool ts_block_parse(const ts_reader *reader, ts_block *block, ts_error *error) {
    return ts_parse_records(block, reader->layout.format, &reader->table, &reader->options) ||
           ts_fail_memory(error);
}
