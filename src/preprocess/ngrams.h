/* Where a tweet's word n-grams fall in a hashed table, and how much each of its features counts. */
#ifndef TS_PREPROCESS_NGRAMS_H
#define TS_PREPROCESS_NGRAMS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* The key that stands before a tweet's first token and after its last. */
enum { TS_EDGE_KEY = 0x2545f490 };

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

/* Writes the slots of the bigram, and for order 3 the trigram, that end at each token and at the
 * tweet's end, and returns their number. Keys are `stride` words apart. */
static inline size_t ts_ngram_slots(const uint32_t *keys, size_t stride, size_t token_count,
                                    int order, unsigned bits, uint32_t *slots) {
    if (order < 2 || token_count == 0)
        return 0;
    ts_ngrams ngrams = ts_ngrams_start();
    size_t step = (size_t)order - 1;
    for (size_t i = 0; i <= token_count; i++) {
        ts_ngrams_step(&ngrams, i < token_count ? keys[i * stride] : TS_EDGE_KEY);
        slots[i * step + step - 1] = ts_slot_of(ngrams.trigram, bits);
        slots[i * step] = ts_slot_of(ngrams.bigram, bits);
    }
    return (token_count + 1) * step;
}

static inline size_t ts_most_ngrams(size_t token_count) {
    return 2 * (token_count + 1);
}

/* Every feature of a tweet is multiplied by this. It depends on the token count alone, unlike an
 * L2 norm, so that all of a token's weights can be added up in advance. */
static inline double ts_row_scale(size_t token_count) {
    return 1 / sqrt((double)token_count + 4);
}

#endif
