/* Gives each sort of span its one spelling. Results point into the buffer or at a constant. */
#ifndef TS_PREPROCESS_NORMALIZE_H
#define TS_PREPROCESS_NORMALIZE_H

#include "preprocess/token.h"

typedef union {
    int32_t characters[18 * TS_MAX_TOKEN_CHARACTERS + 1]; /* U+FDFA decomposes into 18 */
    char bytes[TS_MAX_TOKEN_BYTES];
} ts_spelling;

/* Case and compatibility folded, with stretched letters shortened. Folding can add spaces. */
ts_text ts_normalize_word(ts_text word, ts_spelling *buffer);
/* A handle or cashtag, in lower case. */
ts_text ts_normalize_name(ts_text name, ts_spelling *buffer);
/* In upper case and without repeats; `merge` also drops the nose. */
ts_text ts_normalize_emoticon(ts_text emoticon, bool merge, ts_spelling *buffer);
/* A run of one character: one, two, or three dots. */
ts_text ts_normalize_punctuation(ts_text run);

/* The length of the first word of a hashtag's body: up to a change of case, a digit or a '_'. */
size_t ts_hashtag_word_length(ts_text body);

#endif
