/* Any bytes give records in line order and valid UTF-8, or a refusal. The first byte picks the
 * options. */
#include "records/reader.h"
#include "records/utf8.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition)
        abort();
}

static void check_record(const ts_record *record, ts_format format) {
    require(ts_utf8_is_valid(record->raw) && ts_utf8_is_valid(record->text) &&
            ts_utf8_is_valid(record->tag) && record->text.length <= TS_MAX_TEXT_BYTES);
    require(!record->problem || !record->text.length);
    if (format != TS_FORMAT_JSON || record->problem)
        return;
    /* classify relies on this to add its fields. */
    ts_text raw = record->raw;
    require(raw.length >= 2 && !memchr(raw.data, '\n', raw.length));
    require(raw.data[0] == '"' || (raw.data[0] == '{' && raw.data[raw.length - 1] == '}'));
}

static void read_records(ts_reader *reader) {
    ts_block block = {0};
    size_t line = 1;
    while (ts_reader_take(reader, &block, NULL) && block.records.count &&
           ts_block_parse(reader, &block, NULL)) {
        for (size_t i = 0; i < block.records.count; i++) {
            check_record(&block.records.at[i], ts_reader_layout(reader)->format);
            require(block.records.at[i].line >= line);
            line = block.records.at[i].line;
        }
    }
    ts_block_free(&block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const formats[] = {NULL,  "lines", "tsv",   "csv",
                                          "csv", "json",  "jsonl", "fasttext"};
    static const ts_reader_options variations[] = {
        {0}, {.encoding = "utf-16"}, {.text = "data.a[0].b"}, {.text = "2", .encoding = "cp1252"}};
    if (!size)
        return 0;
    ts_reader_options options = variations[data[0] >> 3 & 3];
    options.format = formats[data[0] & 7];
    options.tag_kind = (ts_tag_kind)(data[0] >> 5 & 3);

    int file = memfd_create("records", 0);
    require(write(file, data + 1, size - 1) == (ssize_t)size - 1);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    ts_reader *reader = ts_reader_open(path, &options, NULL);
    if (reader)
        read_records(reader);
    ts_reader_close(reader);
    close(file);
    return 0;
}
