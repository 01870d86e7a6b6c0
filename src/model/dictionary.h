/* A table from text to a fixed number of 32-bit words, read in place from a model's bytes. */
#ifndef TS_MODEL_DICTIONARY_H
#define TS_MODEL_DICTIONARY_H

#include "preprocess/token.h"

/* A slot is a tag, 0 when the slot is free, and a value. A search moves forward from the slot
 * that the hash points at and never wraps: the last slot is always free. */
typedef struct {
    const uint32_t *slots;
    size_t value_words;
    size_t home_count;
    size_t entry_count;
    ts_text keys; /* one a line; only for listing the entries */
} ts_dictionary;

static inline const uint32_t *ts_dictionary_home(const ts_dictionary *dictionary, uint64_t hash) {
    size_t index = (hash & UINT32_MAX) * dictionary->home_count >> 32;
    return dictionary->slots + index * (dictionary->value_words + 1);
}

/* The slot that has the hash's tag, or the free slot where it would go. */
static inline const uint32_t *ts_dictionary_slot(const ts_dictionary *dictionary, uint64_t hash) {
    const uint32_t *slot = ts_dictionary_home(dictionary, hash);
    while (*slot && *slot != (hash >> 32 | 1))
        slot += dictionary->value_words + 1;
    return slot;
}

/* The value, or NULL. */
static inline const uint32_t *ts_dictionary_find(const ts_dictionary *dictionary, uint64_t hash) {
    const uint32_t *slot = ts_dictionary_slot(dictionary, hash);
    return *slot ? slot + 1 : NULL;
}

/* False when the bytes are not a whole dictionary. No bytes at all are an empty one. */
bool ts_dictionary_open(ts_dictionary *dictionary, ts_text bytes, size_t value_words);

/* Fills empty `out` with a dictionary of the keys. False when memory runs out. */
bool ts_dictionary_write(const ts_token_list *keys, const void *values, size_t value_words,
                         ts_bytes *out);

#endif
