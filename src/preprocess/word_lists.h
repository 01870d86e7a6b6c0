/* The word lists that shape tokens. A model keeps its own copy of them. */
#ifndef TS_PREPROCESS_WORD_LISTS_H
#define TS_PREPROCESS_WORD_LISTS_H

#include "tweetsent.h"

/* Words with spaces or line breaks between them. A line that starts with # is a comment. */
typedef struct {
    ts_text stop_words, negations, contrasts;
} ts_word_lists;

ts_word_lists ts_default_word_lists(void);

#endif
