/* Small operations on ts_text. */
#ifndef TS_SUPPORT_TEXT_H
#define TS_SUPPORT_TEXT_H

#include "tweetsent.h"

#include <string.h>

static inline ts_text ts_text_of(const char *string) {
    return (ts_text){string, strlen(string)};
}

static inline bool ts_text_is(ts_text text, const char *string) {
    return text.length == strlen(string) &&
           (!text.length || memcmp(text.data, string, text.length) == 0);
}

/* Takes the part before the first separator, and the separator, off the front of `rest`. */
static inline ts_text ts_text_take(ts_text *rest, char separator) {
    const char *end = rest->length ? memchr(rest->data, separator, rest->length) : NULL;
    ts_text part = {rest->data, end ? (size_t)(end - rest->data) : rest->length};
    *rest = end ? (ts_text){end + 1, rest->length - part.length - 1} : (ts_text){rest->data, 0};
    return part;
}

#endif
