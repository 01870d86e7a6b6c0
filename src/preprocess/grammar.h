/* Finds where each token starts and ends, and what sort it is. */
#ifndef TS_PREPROCESS_GRAMMAR_H
#define TS_PREPROCESS_GRAMMAR_H

#include "tweetsent.h"

/* The values are the names of the pattern's marks. */
typedef enum {
    TS_SPAN_NONE = 0,
    TS_SPAN_URL = 'u',
    TS_SPAN_HANDLE = '@',
    TS_SPAN_CASHTAG = '$',
    TS_SPAN_HASHTAG = '#',
    TS_SPAN_EMOTICON = 'e',
    TS_SPAN_EMOJI = 'j',
    TS_SPAN_WORD = 'w',
    TS_SPAN_PUNCTUATION = 'p'
} ts_span_kind;

typedef struct {
    ts_span_kind kind;
    ts_text text;
} ts_span;

typedef struct ts_grammar ts_grammar;

ts_grammar *ts_grammar_new(ts_error *error);
void ts_grammar_free(ts_grammar *grammar);

/* Finds the next span of valid UTF-8 `text` from `at`, and moves `at` past it. The span's kind is
 * TS_SPAN_NONE when there is none. */
bool ts_grammar_next(ts_grammar *grammar, ts_text text, size_t *at, ts_span *span, ts_error *error);

#endif
