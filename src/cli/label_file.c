#include "cli/label_file.h"

#include "records/cells.h"
#include "support/error.h"

#define SAME_LENGTH "the two files need one line for each tweet, and no header"

bool label_file_open(label_file *file, const char *path, const char *encoding, ts_error *error) {
    ts_reader_options options = {.format = "lines", .encoding = encoding};
    *file = (label_file){.reader = ts_reader_open(path, &options, error)};
    return file->reader != NULL;
}

void label_file_close(label_file *file) {
    ts_reader_close(file->reader);
    ts_block_free(&file->block);
    *file = (label_file){0};
}

/* After the last line, `line->line` is 0. */
static bool read_line(label_file *file, ts_record *line, ts_error *error) {
    if (file->next == file->block.records.count) {
        file->next = 0;
        if (!ts_reader_take(file->reader, &file->block, error) ||
            !ts_block_parse(file->reader, &file->block, error))
            return false;
    }
    *line = file->block.records.count ? file->block.records.at[file->next++] : (ts_record){0};
    line->text = ts_trim(line->raw);
    return true;
}

bool label_file_next(label_file *file, const ts_record *text, const char *text_file,
                     ts_record *label, ts_error *error) {
    return read_line(file, label, error) &&
           (label->line || !ts_trim(text->text).length ||
            ts_fail(error, TS_ERROR_DATA, "%s:%zu: %s has ended before this tweet; " SAME_LENGTH,
                    text_file, text->line, ts_reader_layout(file->reader)->name));
}

bool label_file_finish(label_file *file, const char *text_file, ts_error *error) {
    ts_record label;
    do
        if (!read_line(file, &label, error))
            return false;
    while (label.line && !label.text.length);
    return !label.line ||
           ts_fail(error, TS_ERROR_DATA, "%s:%zu: %s has ended before this label; " SAME_LENGTH,
                   ts_reader_layout(file->reader)->name, label.line, text_file);
}
