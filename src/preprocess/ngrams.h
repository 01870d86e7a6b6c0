/* Where a tweet's word n-grams fall in a hashed table, and how much each of its features counts. */
#ifndef TS_PREPROCESS_NGRAMS_H
#define TS_PREPROCESS_NGRAMS_H

#include "support/array.h"

#include <math.h>
#include <stdint.h>

/* The key that stands before a tweet's first token and after its last. */
enum { TS_EDGE_KEY = 0x2545f490 };
enum { TS_CLOSING_TOKENS = 4 };

typedef struct {
    uint64_t unigram, bigram, trigram; /* hashes of those that end at the latest token */
} ts_ngrams;

static inline void ts_ngrams_step(ts_ngrams *ngrams, uint32_t key) {
    ngrams->trigram = (ngrams->bigram + key) * 0xd6e8feb86659fd93;
    ngrams->bigram = (ngrams->unigram + key) * 0xa0761d6478bd642f;
    ngrams->unigram = key * 0xe7037ed1a0b428db;
}

static inline ts_ngrams ts_ngrams_start(void) {
    ts_ngrams ngrams = {0};
    ts_ngrams_step(&ngrams, TS_EDGE_KEY);
    return ngrams;
}

/* The upper bits, so that a slot of a large table lies within one slot of a smaller table. */
static inline uint32_t ts_slot_of(uint64_t hash, unsigned bits) {
    return (uint32_t)(hash >> (64 - bits));
}

/* Steps to the next key, and writes the slots of the order - 1 n-grams that end there. */
static inline uint32_t *ts_ngrams_add(ts_ngrams *ngrams, uint32_t key, int order, unsigned bits,
                                      uint32_t *slots) {
    ts_ngrams_step(ngrams, key);
    if (order >= 2)
        *slots++ = ts_slot_of(ngrams->bigram, bits);
    if (order >= 3)
        *slots++ = ts_slot_of(ngrams->trigram, bits);
    return slots;
}

/* The n-grams that run into the end of a tweet. A tweet without tokens has none. */
static inline uint32_t *ts_ngrams_end(ts_ngrams *ngrams, size_t token_count, int order,
                                      unsigned bits, uint32_t *slots) {
    return token_count ? ts_ngrams_add(ngrams, TS_EDGE_KEY, order, bits, slots) : slots;
}

/* How a tweet ends tells more than the rest of it. So beside trigrams, each of its last few tokens
 * makes a pair with the end. Their slots follow those of the other n-grams. */
static inline size_t ts_first_closing_token(size_t token_count, int order) {
    return order < 3 ? token_count : token_count - TS_MIN(token_count, TS_CLOSING_TOKENS);
}

static inline uint32_t ts_closing_slot(uint32_t key, unsigned bits) {
    return ts_slot_of(key * 0x8cb92ba72f3d8dd7, bits);
}

static inline size_t ts_most_ngrams(size_t token_count, size_t row_count) {
    return 2 * token_count + (2 + TS_CLOSING_TOKENS) * row_count;
}

/* Every feature of a tweet is multiplied by 2 / (tokens + 4)^0.75. It depends on the token count
 * alone, unlike an L2 norm, so that all of a token's weights can be added up in advance. */
static inline double ts_row_scale(size_t token_count) {
    double padded = (double)token_count + 4;
    return 2 / sqrt(padded * sqrt(padded));
}

#endif
