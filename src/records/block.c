#include "records/block.h"

#include "records/format.h"
#include "records/json_records.h"
#include "records/utf8.h"

static bool mend_records(ts_block *block) {
    for (size_t i = 0; i < block->records.count; i++) {
        ts_record *record = &block->records.at[i];
        size_t bad = ts_utf8_count_bad(record->raw);
        if (bad && !ts_utf8_mend(&block->arena, &record->raw, bad))
            return false;
        if (bad && !block->bad_bytes)
            block->first_bad_line = record->line;
        block->bad_bytes += bad;
    }
    return true;
}

static void parse_fasttext(ts_record *record, bool wants_label) {
    ts_text rest = ts_trim(record->raw);
    size_t labels = 0;
    for (; ts_starts_with(rest, TS_FASTTEXT_PREFIX); labels++) {
        const char *label = rest.data + strlen(TS_FASTTEXT_PREFIX), *end = label;
        while (end < rest.data + rest.length && *end != ' ' && *end != '\t' &&
               !ts_starts_with(ts_text_between(end, rest.data + rest.length), "\xc2\xa0"))
            end++;
        record->tag = ts_text_between(label, end);
        rest = ts_trim(ts_text_between(end, rest.data + rest.length));
    }
    if (labels > 1 && wants_label)
        record->problem = "the line has more than one label";
    else
        record->text = rest;
}

/* Drops the records that turn out to be none. */
static bool parse_each(ts_block *block, ts_format format, const ts_table *table, bool wants_tag) {
    size_t kept = 0;
    for (size_t i = 0; i < block->records.count; i++) {
        ts_record *record = &block->records.at[i];
        if (format == TS_FORMAT_LINES)
            record->text = record->raw;
        else if (format == TS_FORMAT_FASTTEXT)
            parse_fasttext(record, wants_tag);
        else if (ts_is_table(format) && !record->problem &&
                 !ts_table_parse(table, record, &block->arena))
            return false;
        if (record->text.length > TS_MAX_TEXT_BYTES) {
            record->problem = "the text is longer than 1 MiB";
            record->text.length = 0;
        }
        if (record->raw.data && kept++ < i)
            block->records.at[kept - 1] = *record;
    }
    block->records.count = kept;
    return true;
}

bool ts_parse_records(ts_block *block, ts_format format, const ts_table *table,
                      const ts_reader_options *options) {
    ts_text bytes = {block->bytes.at, block->bytes.count};
    return (ts_utf8_is_valid(bytes) || mend_records(block)) &&
           (format != TS_FORMAT_JSON || ts_json_parse(block, options)) &&
           parse_each(block, format, table, options->tag_kind != TS_TAG_NONE);
}

void ts_block_free(ts_block *block) {
    free(block->records.at);
    free(block->spare.at);
    free(block->bytes.at);
    ts_arena_free(&block->arena);
    *block = (ts_block){0};
}
