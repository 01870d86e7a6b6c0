/* Each step runs over the whole batch before the next begins, so that the memory which a step
 * needs is fetched while the step before is still working. */
#include "preprocess/encoder.h"

#include "support/error.h"
#include "support/memory.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    LINE_WORDS = 16,
    SLOT_HEADER_WORDS = 5,
    LINE_ITEM_WORDS = LINE_WORDS - SLOT_HEADER_WORDS,
    LONGEST_LITERAL = 16,
    MOST_CREDIT = 3,
    /* A few tweets should not pay for clearing a large table. */
    SMALL_CACHE_BITS = 8,
    MEDIUM_CACHE_BITS = 14,
    LARGE_CACHE_BITS = 17,
    MISSES_FOR_MEDIUM = 2048,
    MISSES_FOR_LARGE = 65536,
};

/* A short chunk's own bytes, or the 128-bit hash of a long one with a space as its first byte. */
typedef struct {
    uint64_t low, high;
} chunk_key;

typedef struct {
    chunk_key key;
    uint16_t word_count;
    uint16_t credit; /* misses that it survives, so that one-off chunks do not evict common ones */
    uint32_t words[];
} slot;

typedef struct {
    chunk_key key;
    slot *home;
    const uint32_t *words;
    size_t word_count;
} lookup;

struct ts_encoder {
    ts_encoding encoding;
    ts_tokenizer *tokenizer;
    uint32_t *cache;
    unsigned cache_bits;
    size_t slot_words, total_misses;

    ts_chunks chunks;
    TS_ARRAY(lookup) lookups;
    TS_ARRAY(uint32_t) misses, fresh_items, items;
    ts_token_list tokens;
    ts_encoded result;
};

static chunk_key key_of(ts_text chunk) {
    static const uint8_t MASKS[2 * LONGEST_LITERAL] = {[0 ... LONGEST_LITERAL - 1] = 0xff};
    if (chunk.length > LONGEST_LITERAL) {
        XXH128_hash_t hash = XXH3_128bits(chunk.data, chunk.length);
        return (chunk_key){hash.low64 << 8 | ' ', hash.high64};
    }
    chunk_key key, mask;
    memcpy(&key, chunk.data, sizeof key);
    memcpy(&mask, MASKS + LONGEST_LITERAL - chunk.length, sizeof mask);
    return (chunk_key){key.low & mask.low, key.high & mask.high};
}

static void locate_slots(ts_encoder *encoder) {
    const ts_chunks chunks = {.text = encoder->chunks.text, .bounds = encoder->chunks.bounds};
    uint32_t *cache = encoder->cache;
    size_t slot_words = encoder->slot_words;
    unsigned shift = 64 - encoder->cache_bits;
    lookup *lookups = encoder->lookups.at;
    for (size_t i = 0; i < ts_chunk_count(&chunks); i++) {
        chunk_key key = key_of(ts_chunk_at(&chunks, i));
        uint64_t hash = (key.low + key.high * 0xc2b2ae3d27d4eb4f) * 0x9e3779b97f4a7c15;
        lookups[i].key = key;
        lookups[i].home = (slot *)(cache + (hash >> shift) * slot_words);
        __builtin_prefetch(lookups[i].home, 1);
    }
}

/* Without a branch, because no predictor can tell which chunks will miss. */
static size_t find_misses(ts_encoder *encoder) {
    size_t miss_count = 0, word_count = 0, count = ts_chunk_count(&encoder->chunks);
    lookup *lookups = encoder->lookups.at;
    uint32_t *misses = encoder->misses.at;
    for (size_t i = 0; i < count; i++) {
        slot *home = lookups[i].home;
        bool hit = !((home->key.low ^ lookups[i].key.low) | (home->key.high ^ lookups[i].key.high));
        home->credit += hit & (home->credit < MOST_CREDIT);
        lookups[i].words = home->words;
        word_count += lookups[i].word_count = home->word_count;
        misses[miss_count] = (uint32_t)i;
        miss_count += !hit;
    }
    encoder->misses.count = miss_count;
    encoder->total_misses += miss_count;
    return word_count;
}

static bool encode_misses(ts_encoder *encoder, ts_error *error) {
    ts_token_list *tokens = &encoder->tokens;
    size_t item_words = encoder->encoding.item_words;
    ts_token_list_clear(tokens);
    for (size_t i = 0; i < encoder->misses.count; i++) {
        size_t chunk = encoder->misses.at[i], before = tokens->tokens.count;
        if (!ts_tokenize_chunk(encoder->tokenizer, ts_chunk_at(&encoder->chunks, chunk), tokens,
                               error))
            return false;
        encoder->lookups.at[chunk].word_count = (tokens->tokens.count - before) * item_words;
    }
    if (!TS_RESERVE(encoder->fresh_items, tokens->tokens.count * item_words + LINE_WORDS) ||
        !encoder->encoding.encode(encoder->encoding.context, tokens, encoder->fresh_items.at))
        return ts_fail_memory(error);

    const uint32_t *words = encoder->fresh_items.at;
    for (size_t i = 0; i < encoder->misses.count; i++) {
        lookup *miss = &encoder->lookups.at[encoder->misses.at[i]];
        miss->words = words;
        words += miss->word_count;
    }
    return true;
}

/* Copies a fixed number of words where it can, which takes no call and no loop. */
static void copy_words(uint32_t *to, const lookup *from) {
    if (from->word_count <= LINE_ITEM_WORDS)
        memcpy(to, from->words, LINE_ITEM_WORDS * sizeof *to);
    else
        memcpy(to, from->words, from->word_count * sizeof *to);
}

static void gather_rows(ts_encoder *encoder) {
    const uint32_t *bounds = encoder->chunks.bounds.at;
    const lookup *next = encoder->lookups.at;
    ts_encoded *result = &encoder->result;
    uint32_t *items = encoder->items.at, *end = items;
    for (size_t text = 0; text < encoder->chunks.text_count; text++) {
        uint32_t text_end = encoder->chunks.text_ends[text];
        result->blank[text] = *bounds >= text_end;
        for (; *bounds < text_end; bounds += 2, next++) {
            copy_words(end, next);
            end += next->word_count;
        }
        result->starts[text + 1] = (uint32_t)(end - items);
    }
    result->count = encoder->chunks.text_count;
    result->items = items;
}

static bool can_be_kept(const ts_encoder *encoder, const lookup *miss) {
    if (miss->word_count > encoder->slot_words - SLOT_HEADER_WORDS)
        return false;
    if (encoder->encoding.has_provisional_items)
        for (size_t at = 0; at < miss->word_count; at += encoder->encoding.item_words)
            if (miss->words[at] & TS_PROVISIONAL)
                return false;
    return true;
}

static void keep_misses(ts_encoder *encoder) {
    for (size_t i = 0; i < encoder->misses.count; i++) {
        const lookup *miss = &encoder->lookups.at[encoder->misses.at[i]];
        slot *home = miss->home;
        if (home->credit > 0) {
            home->credit--;
        } else if (can_be_kept(encoder, miss)) {
            home->key = miss->key;
            home->word_count = (uint16_t)miss->word_count;
            copy_words(home->words, miss);
        }
    }
}

static bool size_cache(ts_encoder *encoder) {
    unsigned bits =
        encoder->total_misses > MISSES_FOR_MEDIUM ? MEDIUM_CACHE_BITS : SMALL_CACHE_BITS;
    if (encoder->total_misses > MISSES_FOR_LARGE && encoder->slot_words <= 2 * LINE_WORDS)
        bits = LARGE_CACHE_BITS;
    if (bits == encoder->cache_bits)
        return true;
    uint32_t *cache = ts_table_new(encoder->slot_words << bits, sizeof *cache);
    if (!cache)
        return false;
    ts_table_free(encoder->cache);
    encoder->cache = cache;
    encoder->cache_bits = bits;
    return true;
}

const ts_encoded *ts_encode(ts_encoder *encoder, const ts_text *texts, size_t count,
                            ts_error *error) {
    if (!ts_chunks_split(&encoder->chunks, texts, count, error))
        return NULL;
    size_t chunk_count = ts_chunk_count(&encoder->chunks);
    encoder->misses.count = 0;
    if (!size_cache(encoder) || !TS_RESERVE(encoder->lookups, chunk_count) ||
        !TS_RESERVE(encoder->misses, chunk_count)) {
        ts_fail_memory(error);
        return NULL;
    }
    locate_slots(encoder);
    size_t word_count = find_misses(encoder);
    if (!encode_misses(encoder, error))
        return NULL;
    word_count += encoder->tokens.tokens.count * encoder->encoding.item_words;
    if (!TS_RESERVE(encoder->items, word_count + LINE_WORDS)) {
        ts_fail_memory(error);
        return NULL;
    }
    gather_rows(encoder);
    keep_misses(encoder);
    return &encoder->result;
}

ts_encoder *ts_encoder_new(const ts_options *options, const ts_word_lists *lists,
                           ts_encoding encoding, ts_error *error) {
    ts_encoder *encoder = calloc(1, sizeof *encoder);
    if (!encoder) {
        ts_fail_memory(error);
        return NULL;
    }
    encoder->encoding = encoding;
    size_t word_and_punctuation = SLOT_HEADER_WORDS + 2 * encoding.item_words;
    encoder->slot_words = (word_and_punctuation + LINE_WORDS - 1) / LINE_WORDS * LINE_WORDS;
    encoder->tokenizer = ts_tokenizer_new(options, lists, error);
    if (encoder->tokenizer)
        return encoder;
    free(encoder);
    return NULL;
}

ts_tokenizer *ts_encoder_tokenizer(ts_encoder *encoder) {
    return encoder->tokenizer;
}

void ts_encoder_free(ts_encoder *encoder) {
    if (!encoder)
        return;
    ts_tokenizer_free(encoder->tokenizer);
    ts_table_free(encoder->cache);
    ts_chunks_free(&encoder->chunks);
    free(encoder->lookups.at);
    free(encoder->misses.at);
    free(encoder->fresh_items.at);
    free(encoder->items.at);
    ts_token_list_free(&encoder->tokens);
    free(encoder);
}
