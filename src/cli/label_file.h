/* The labels of --label-file, one a line, read in step with the texts. */
#ifndef TS_CLI_LABEL_FILE_H
#define TS_CLI_LABEL_FILE_H

#include "records/reader.h"

/* All zero is no file. */
typedef struct {
    ts_reader *reader;
    ts_block block;
    size_t next;
} label_file;

bool label_file_open(label_file *file, const char *path, const char *encoding, ts_error *error);
void label_file_close(label_file *file);

/* The line that goes with `text`, a record of `text_file`. It lasts until the next call. */
bool label_file_next(label_file *file, const ts_record *text, const char *text_file,
                     ts_record *label, ts_error *error);
/* Refuses labels that are left over. */
bool label_file_finish(label_file *file, const char *text_file, ts_error *error);

#endif
