#include "reading.h"

#include <check.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static bool show_record(ts_bytes *out, const ts_record *record) {
    if (record->problem)
        return ts_bytes_format(out, "%zu:!%s\n", record->line, record->problem);
    return ts_bytes_format(out, "%zu:", record->line) &&
           ts_bytes_append(out, record->tag.data, record->tag.length) && TS_PUSH(*out, '|') &&
           ts_bytes_append(out, record->text.data, record->text.length) &&
           ts_bytes_format(out, "%s\n", record->text.data ? "" : "~");
}

static bool show_records(ts_bytes *out, ts_reader *reader, ts_error *error) {
    ts_block block = {0};
    bool ok;
    while ((ok = ts_reader_take(reader, &block, error)) && block.records.count &&
           (ok = ts_block_parse(reader, &block, error)))
        for (size_t i = 0; i < block.records.count; i++)
            if (!show_record(out, &block.records.at[i]))
                ck_abort_msg("out of memory");
    ts_block_free(&block);
    return ok;
}

char *read_all(ts_text content, ts_reader_options options) {
    int file = memfd_create("records", 0);
    ck_assert_int_eq(write(file, content.data, content.length), content.length);
    char path[32];
    int path_length = snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    ts_bytes out = {0};
    ts_error error;
    ts_reader *reader = ts_reader_open(path, &options, &error);
    if (!reader || !show_records(&out, reader, &error))
        ck_assert(ts_bytes_format(&out, "error%s",
                                  error.message + (error.message[0] == '/' ? path_length : 0)));
    ck_assert(TS_PUSH(out, '\0'));
    ts_reader_close(reader);
    close(file);
    return out.at;
}
