/* The one streaming reader: lines, TSV, CSV, JSON or fastText, gzipped or not, in any encoding.
 *
 * Reading has two steps, so that most of it can run in parallel. ts_reader_take() cuts a block of
 * whole records off the input; ts_block_parse() decodes them and finds their texts. */
#ifndef TS_RECORDS_READER_H
#define TS_RECORDS_READER_H

#include "records/arena.h"
#include "support/array.h"
#include "tweetsent.h"

enum {
    TS_MAX_RECORD_BYTES = 64 << 20,
    TS_MAX_QUOTED_BYTES = 2 << 20, /* of a quoted cell that spans lines */
    TS_MAX_COLUMNS = 16384,
    TS_MAX_JSON_DEPTH = 128,
    TS_MAX_JSON_VALUES = 2000000, /* in one record */
    TS_BLOCK_RECORDS = 32768
};

typedef enum {
    TS_FORMAT_LINES,
    TS_FORMAT_FASTTEXT,
    TS_FORMAT_TSV,
    TS_FORMAT_CSV,
    TS_FORMAT_JSON
} ts_format;

static inline bool ts_is_lines(ts_format format) {
    return format == TS_FORMAT_LINES || format == TS_FORMAT_FASTTEXT;
}

static inline bool ts_is_table(ts_format format) {
    return format == TS_FORMAT_CSV || format == TS_FORMAT_TSV;
}

/* The one field that a command wants beside the text. */
typedef enum {
    TS_TAG_NONE,
    TS_TAG_LABEL,
    TS_TAG_SCORE,
    TS_TAG_DATE,
    TS_TAG_GROUP /* needs a name */
} ts_tag_kind;

/* The strings are the user's, or NULL to let the reader choose. They must outlast the reader. */
typedef struct {
    const char *format, *encoding;
    const char *text, *tag; /* a column's name or number, or a JSON path */
    ts_tag_kind tag_kind;
    bool bulk; /* wait for large blocks; otherwise a block is whatever has arrived */
} ts_reader_options;

/* All of it is valid UTF-8, and lasts until the block's next use. */
typedef struct {
    ts_text text;        /* `data` is NULL when a JSON record has no such field */
    ts_text tag;         /* without padding; empty when missing; a JSON number as it was written */
    ts_text raw;         /* the record as it came, on one line if it is JSON */
    const char *problem; /* NULL, or "what is wrong" with a bad record, whose text is empty */
    size_t line;         /* where the record began */
    unsigned missing_cells;       /* unnamed last columns that the row leaves out */
    unsigned earlier_predictions; /* JSON: how often this record has been classified before */
} ts_record;

typedef TS_ARRAY(ts_record) ts_records;

/* All zero is an empty block. Use it again and again, then free it. */
typedef struct {
    ts_records records;
    size_t bad_bytes, first_bad_line; /* bytes that became U+FFFD */

    ts_bytes bytes;
    ts_records spare;
    ts_arena arena;
} ts_block;

/* What the start of the input showed. */
typedef struct {
    const char *name; /* the path, or "stdin" */
    ts_format format;
    char separator; /* of a table */
    size_t width;   /* likewise */
    ts_text header; /* a table's header row; else empty */
    unsigned earlier_predictions;
    const char *choice; /* which columns were chosen, in words; NULL when there was no choice */
} ts_layout;

typedef struct ts_reader ts_reader;

/* "-" is stdin. Waits for the first line. Errors start with the file's name. */
ts_reader *ts_reader_open(const char *path, const ts_reader_options *options, ts_error *error);
void ts_reader_close(ts_reader *reader);
const ts_layout *ts_reader_layout(const ts_reader *reader);

/* One thread at a time. The block has no records at the end of the input, and only then. */
bool ts_reader_take(ts_reader *reader, ts_block *block, ts_error *error);
/* Any number of threads, also during a take. It may add records, or drop all of them. */
bool ts_block_parse(const ts_reader *reader, ts_block *block, ts_error *error);
void ts_block_free(ts_block *block);

#endif
