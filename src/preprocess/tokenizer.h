/* Turns text into tokens. No token holds white space, so a tweet is a row of independent chunks:
 * clean each, find its spans, and normalise them. */
#ifndef TS_PREPROCESS_TOKENIZER_H
#define TS_PREPROCESS_TOKENIZER_H

#include "preprocess/token.h"
#include "preprocess/word_lists.h"

typedef struct ts_tokenizer ts_tokenizer;

ts_tokenizer *ts_tokenizer_new(const ts_options *options, const ts_word_lists *lists,
                               ts_error *error);
void ts_tokenizer_free(ts_tokenizer *tokenizer);

/* Each appends to `out`. A chunk is not empty and has no blank bytes. */
bool ts_tokenize_text(ts_tokenizer *tokenizer, ts_text text, ts_token_list *out, ts_error *error);
bool ts_tokenize_chunk(ts_tokenizer *tokenizer, ts_text chunk, ts_token_list *out, ts_error *error);
/* The same tokens as ts_tokenize_chunk(), without the shortcut. */
bool ts_tokenize_by_grammar(ts_tokenizer *tokenizer, ts_text chunk, ts_token_list *out,
                            ts_error *error);

/* Refuses a text past TS_MAX_TEXT_BYTES. */
bool ts_check_text_length(ts_text text, ts_error *error);

#endif
