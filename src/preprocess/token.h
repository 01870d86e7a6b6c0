/* A token is normalised text. Everything else about it follows from that text. */
#ifndef TS_PREPROCESS_TOKEN_H
#define TS_PREPROCESS_TOKEN_H

#include "support/array.h"
#include "tweetsent.h"

#define TS_URL_TOKEN "<url>"

enum { TS_MAX_TOKEN_CHARACTERS = 64, TS_MAX_TOKEN_BYTES = 4 * TS_MAX_TOKEN_CHARACTERS };

typedef enum {
    TS_WORD,
    TS_SYMBOL, /* punctuation, an emoticon or an emoji */
    TS_NUMBER,
    TS_HANDLE,
    TS_CASHTAG,
    TS_URL
} ts_token_kind;

/* The low bits of a token's key. */
enum { TS_NEGATES = 1, TS_ENDS_NEGATION = 2, TS_NEGATABLE = 4, TS_KEY_FLAGS = 7 };

typedef struct {
    uint64_t hash;
    size_t offset; /* into the list's text */
    uint32_t length;
    uint32_t key; /* what stands for it in n-grams: all handles share one key, as do all numbers */
} ts_token;

typedef struct {
    TS_ARRAY(ts_token) tokens;
    ts_bytes text;
} ts_token_list;

uint64_t ts_hash(ts_text text);
ts_token_kind ts_kind_of(ts_text token);

bool ts_token_list_add(ts_token_list *list, ts_text text, uint64_t hash, uint32_t key);
void ts_token_list_free(ts_token_list *list);

static inline void ts_token_list_clear(ts_token_list *list) {
    list->tokens.count = list->text.count = 0;
}

static inline ts_text ts_token_text(const ts_token_list *list, size_t index) {
    const ts_token *token = &list->tokens.at[index];
    return (ts_text){list->text.at + token->offset, token->length};
}

/* Whether the next token of a tweet is negated: 1 or 0. `scope` starts at 0 and has a bit for each
 * of the last three tokens that negates. */
static inline uint32_t ts_step_negation(uint32_t *scope, uint32_t key) {
    uint32_t negated = (*scope + 7) / 8 & key / TS_NEGATABLE; /* arithmetic, so as not to branch */
    uint32_t still_open = (key / TS_ENDS_NEGATION & 1) - 1;
    *scope = (*scope * 2 + (key & TS_NEGATES)) & still_open & 7;
    return negated;
}

#endif
