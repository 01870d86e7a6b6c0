/* Recognises the commonest chunks without cleaning them or running the grammar. */
#ifndef TS_PREPROCESS_SHORTCUT_H
#define TS_PREPROCESS_SHORTCUT_H

#include "preprocess/grammar.h"

enum { TS_MOST_PLAIN_SPANS = 8 };

/* The spans that the grammar would find in a plain URL, or in ASCII words with everyday punctuation
 * around them; 0 for any other chunk. A property test holds the two to the same tokens. */
size_t ts_split_plain_chunk(ts_text chunk, ts_span spans[TS_MOST_PLAIN_SPANS]);

#endif
