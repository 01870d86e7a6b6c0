#include "model/dictionary.h"

typedef struct {
    uint32_t entry_count, home_count, slot_count, reserved;
} header;

bool ts_dictionary_open(ts_dictionary *dictionary, ts_text bytes, size_t value_words) {
    static const uint32_t FREE_SLOT = 0;
    *dictionary = (ts_dictionary){.slots = &FREE_SLOT, .value_words = value_words};
    header head;
    if (bytes.length < sizeof head)
        return bytes.length == 0;
    memcpy(&head, bytes.data, sizeof head);

    size_t slot_words = value_words + 1;
    uint64_t keys_start = sizeof head + (uint64_t)head.slot_count * slot_words * sizeof(uint32_t);
    if (head.home_count >= head.slot_count || head.entry_count >= head.slot_count ||
        keys_start > bytes.length)
        return false;
    dictionary->slots = (const uint32_t *)(bytes.data + sizeof head);
    dictionary->home_count = head.home_count;
    dictionary->entry_count = head.entry_count;
    dictionary->keys = (ts_text){bytes.data + keys_start, bytes.length - keys_start};
    return dictionary->slots[(head.slot_count - 1) * slot_words] == 0;
}

bool ts_dictionary_write(const ts_token_list *keys, const void *values, size_t value_words,
                         ts_bytes *out) {
    size_t count = keys->tokens.count, value_size = value_words * sizeof(uint32_t);
    size_t slot_size = sizeof(uint32_t) + value_size;
    /* Searches for absent tokens are common, and get long in a fuller table. */
    header head = {.entry_count = (uint32_t)count, .home_count = (uint32_t)(count * 7 / 4)};
    head.slot_count = head.home_count + 1;
    if (!TS_RESERVE(*out, sizeof head + (head.slot_count + count) * slot_size))
        return false;
    char *slots = memset(out->at + sizeof head, 0, head.slot_count * slot_size);

    ts_dictionary table = {(const uint32_t *)slots, value_words, head.home_count, count, {0}};
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = keys->tokens.at[i].hash;
        uint32_t *slot = (uint32_t *)ts_dictionary_slot(&table, hash);
        *slot = (uint32_t)(hash >> 32 | 1);
        memcpy(slot + 1, (const char *)values + i * value_size, value_size);
        if ((char *)slot + slot_size == slots + head.slot_count * slot_size)
            memset(slots + head.slot_count++ * slot_size, 0, slot_size);
    }
    memcpy(out->at, &head, sizeof head);
    out->count = sizeof head + head.slot_count * slot_size;

    for (size_t i = 0; i < count; i++) {
        ts_text key = ts_token_text(keys, i);
        if (!ts_bytes_append(out, key.data, key.length) || !TS_PUSH(*out, '\n'))
            return false;
    }
    return true;
}
