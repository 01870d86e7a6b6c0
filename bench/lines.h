/* A file's lines in memory, so that a benchmark times the library alone. */
#ifndef TS_BENCH_LINES_H
#define TS_BENCH_LINES_H

#include "support/array.h"
#include "support/text.h"

#include <stdio.h>

typedef struct {
    ts_bytes content;
    TS_ARRAY(ts_text) texts;
} lines;

static inline void free_lines(lines *file) {
    free(file->content.at);
    free(file->texts.at);
}

static inline bool read_lines(const char *path, lines *file) {
    FILE *stream = fopen(path, "r");
    if (!stream)
        return false;
    ssize_t size = getdelim(&file->content.at, &file->content.capacity, '\0', stream);
    fclose(stream);
    bool ok = size > 0;
    for (ts_text rest = {file->content.at, (size_t)size}; ok && rest.length;)
        ok = TS_PUSH(file->texts, ts_text_take(&rest, '\n'));
    if (!ok)
        free_lines(file);
    return ok;
}

#endif
