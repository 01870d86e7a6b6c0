/* Turning the labels of a corpus into numbered, named classes. */
#ifndef TS_CLI_LABELS_H
#define TS_CLI_LABELS_H

#include "cli/spelling.h"
#include "support/array.h"

typedef enum { LABEL_FOUND, LABEL_MISSING, LABEL_DROPPED, LABEL_BAD } label_outcome;

typedef struct {
    label_outcome outcome;
    double target;
    const char *problem; /* for LABEL_BAD; lasts until the next call */
} label_reading;

typedef struct {
    label_name from, to;
    bool drop;
} label_rename;

typedef struct {
    label_name written; /* normalized and renamed */
    const char *file;   /* and line, of its first row */
    size_t line, rows, rows_in_earlier_files;
    bool renamed, vouched_for;
} label_class;

enum { CACHED_SPELLINGS = 96, CACHED_BYTES = 32 };

typedef struct {
    bool scores;
    TS_ARRAY(label_rename) renames;
    label_class classes[TS_MAX_CLASSES];
    const char *names[TS_MAX_CLASSES]; /* of the classes that have been settled */
    size_t class_count, settled_count;
    unsigned codes; /* which numbers have been seen; see label_names.c */
    const char *file_with_negative_zero;

    struct {
        char bytes[CACHED_BYTES];
        size_t length;
        label_reading reading;
    } cache[CACHED_SPELLINGS];
    size_t cached_count;
    char problem[2 * TS_MAX_NAME_BYTES];
} label_set;

/* `renames` is the value of --labels, or NULL. Free the set whatever the result. */
bool labels_start(label_set *labels, const char *renames, bool scores, ts_error *error);
void labels_free(label_set *labels);

/* Counts one row. `file` must outlast the set. */
bool labels_read(label_set *labels, ts_text label, const char *file, size_t line,
                 label_reading *reading, ts_error *error);

#endif
