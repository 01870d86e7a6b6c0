/* Finding where a record ends. A framer looks at the unread input, which is never empty, and
 * returns false when it cannot tell yet. At the end of the input it always can. */
#ifndef TS_RECORDS_FRAME_H
#define TS_RECORDS_FRAME_H

#include "support/text.h"

typedef struct {
    const char *next, *end;
    bool complete; /* no more will follow `end` */
    char newline;
} ts_unread;

typedef struct {
    ts_text raw;      /* without its line ending; `data` is NULL for filler between records */
    const char *next; /* where the following frame starts */
    size_t lines;     /* line endings before `next` */
    const char *problem;
} ts_frame;

static inline ts_text ts_text_between(const char *start, const char *end) {
    return (ts_text){start, (size_t)(end - start)};
}

static inline const char *ts_find(const char *start, const char *end, char wanted) {
    return start < end ? memchr(start, wanted, (size_t)(end - start)) : NULL;
}

static inline bool ts_starts_with(ts_text text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

static inline bool ts_same_bytes(ts_text left, ts_text right) {
    return left.length == right.length &&
           (!left.length || memcmp(left.data, right.data, left.length) == 0);
}

static inline bool ts_frame_line(ts_unread input, ts_frame *frame) {
    const char *ending = ts_find(input.next, input.end, input.newline);
    const char *end = ending ? ending : input.end;
    while (end > input.next && end[-1] == '\r')
        end--;
    *frame = (ts_frame){.raw = ts_text_between(input.next, end),
                        .next = ending ? ending + 1 : input.end,
                        .lines = ending != NULL};
    return ending || input.complete;
}

#endif
