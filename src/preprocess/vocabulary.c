#include "preprocess/vocabulary.h"

#include "support/error.h"
#include "support/memory.h"

static const uint64_t ID_BITS = TS_MAX_VOCABULARY - 1;

static uint64_t tag_of(uint64_t hash) {
    return (hash | TS_MAX_VOCABULARY) & ~ID_BITS;
}

static uint64_t *slot_of(const ts_vocabulary *vocabulary, uint64_t hash) {
    size_t at = hash & vocabulary->mask;
    while (vocabulary->slots[at] && (vocabulary->slots[at] & ~ID_BITS) != tag_of(hash))
        at = (at + 1) & vocabulary->mask;
    return &vocabulary->slots[at];
}

uint32_t ts_vocabulary_find(const ts_vocabulary *vocabulary, uint64_t hash) {
    uint64_t slot = vocabulary->slots ? *slot_of(vocabulary, hash) : 0;
    return slot ? (uint32_t)(slot & ID_BITS) : TS_ABSENT;
}

static bool grow(ts_vocabulary *vocabulary) {
    size_t capacity = TS_MAX(1024, 2 * (vocabulary->mask + 1));
    uint64_t *slots = ts_table_new(capacity, sizeof *slots);
    if (!slots)
        return false;
    ts_table_free(vocabulary->slots);
    vocabulary->slots = slots;
    vocabulary->mask = capacity - 1;
    for (size_t id = 0; id < ts_vocabulary_size(vocabulary); id++) {
        uint64_t hash = vocabulary->list.tokens.at[id].hash;
        *slot_of(vocabulary, hash) = tag_of(hash) | id;
    }
    return true;
}

uint32_t ts_vocabulary_add(ts_vocabulary *vocabulary, ts_text text, uint64_t hash, uint32_t key,
                           ts_error *error) {
    uint32_t id = ts_vocabulary_find(vocabulary, hash);
    if (id != TS_ABSENT)
        return id;
    id = (uint32_t)ts_vocabulary_size(vocabulary);
    if (id == TS_MAX_VOCABULARY) {
        ts_fail(error, TS_ERROR_LIMIT, "more than %d distinct tokens; use fewer rows",
                TS_MAX_VOCABULARY);
        return TS_ABSENT;
    }
    if ((id >= vocabulary->mask / 2 && !grow(vocabulary)) ||
        !ts_token_list_add(&vocabulary->list, text, hash, key)) {
        ts_fail_memory(error);
        return TS_ABSENT;
    }
    *slot_of(vocabulary, hash) = tag_of(hash) | id;
    return id;
}

void ts_vocabulary_free(ts_vocabulary *vocabulary) {
    ts_token_list_free(&vocabulary->list);
    ts_table_free(vocabulary->slots);
    *vocabulary = (ts_vocabulary){0};
}
