/* Numbers distinct tokens in the order they are first added. All zero is an empty vocabulary. */
#ifndef TS_PREPROCESS_VOCABULARY_H
#define TS_PREPROCESS_VOCABULARY_H

#include "preprocess/token.h"
#include "support/memory.h"

#define TS_ABSENT UINT32_MAX

typedef struct {
    ts_token_list list;
    uint64_t *slots; /* the hash's upper 40 bits, then the id; 0 when free */
    size_t mask;
} ts_vocabulary;

/* The token's id, or TS_ABSENT. */
uint32_t ts_vocabulary_find(const ts_vocabulary *vocabulary, uint64_t hash);
/* The id of the token, old or new; TS_ABSENT on failure. */
uint32_t ts_vocabulary_add(ts_vocabulary *vocabulary, ts_text text, uint64_t hash, uint32_t key,
                           ts_error *error);
void ts_vocabulary_free(ts_vocabulary *vocabulary);

static inline size_t ts_vocabulary_size(const ts_vocabulary *vocabulary) {
    return vocabulary->list.tokens.count;
}

TS_PREFETCHER void ts_vocabulary_prefetch(const ts_vocabulary *vocabulary, uint64_t hash) {
    if (vocabulary->slots)
        __builtin_prefetch(&vocabulary->slots[hash & vocabulary->mask]);
}

#endif
