/* Deciding what kind of text an input holds, from its name and its start. */
#ifndef TS_RECORDS_FORMAT_H
#define TS_RECORDS_FORMAT_H

#include "records/frame.h"
#include "records/reader.h"

#define TS_FASTTEXT_PREFIX "__label__"

typedef struct {
    const char *name;
    ts_format format;
    bool json_lines;
} ts_format_name;

/* By --format or the extension; `*found` is NULL when neither settles it. */
bool ts_format_by_name(const char *path, const char *option, const ts_format_name **found,
                       ts_error *error);
/* For an input that its name says nothing about. */
ts_format ts_format_by_content(ts_unread input, bool is_stdin, const ts_reader_options *options);

/* Refuses UTF-16, binary files and text that is mostly undecodable. */
bool ts_check_is_text(ts_text start, const char *name, const char *encoding, ts_error *error);
/* A line feed, or a carriage return where it stands alone, as Excel for Mac writes it. */
char ts_line_ending(ts_text start, bool is_table);

#endif
