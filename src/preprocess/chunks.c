#include "preprocess/chunks.h"

#include "preprocess/characters.h"
#include "preprocess/tokenizer.h"
#include "support/error.h"

#include <simde/x86/sse2.h>

enum { BLOCK = 64, PADDING = 2 * BLOCK, BATCH_BYTES = 1536 };

static bool copy_texts(ts_chunks *chunks, const ts_text *texts, size_t count, ts_error *error) {
    ts_bytes *copy = &chunks->text;
    copy->count = 0;
    size_t taken = 0;
    do {
        if (texts[taken].length > TS_MAX_TEXT_BYTES)
            return ts_check_text_length(texts[taken], error);
        if (!TS_RESERVE(*copy, texts[taken].length + PADDING))
            return ts_fail_memory(error);
        ts_bytes_append(copy, texts[taken].data, texts[taken].length);
        chunks->text_ends[taken++] = (uint32_t)copy->count;
        copy->at[copy->count++] = ' ';
    } while (taken < count && taken < TS_BATCH_TEXTS && copy->count < BATCH_BYTES);
    memset(copy->at + copy->count, ' ', PADDING - 1);
    chunks->text_count = taken;
    return true;
}

/* A bit for each byte of the block that is at most `limit`. */
static inline uint64_t find_at_most(const char *block, uint8_t limit) {
    uint64_t found = 0;
#pragma GCC unroll 4
    for (int at = 0; at < BLOCK; at += 16) {
        simde__m128i bytes = simde_mm_loadu_si128((const simde__m128i *)(block + at));
        simde__m128i capped = simde_mm_min_epu8(bytes, simde_mm_set1_epi8((int8_t)limit));
        found |= (uint64_t)simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(bytes, capped)) << at;
    }
    return found;
}

/* Where one chunk ends and the next starts with no blank between them. */
static uint64_t find_cuts(const char *block, uint64_t follows_blank) {
    uint64_t cuts = 0, leads = ~find_at_most(block, TS_LEAST_CHUNK_LEAD - 1) & ~follows_blank;
    for (; leads; leads &= leads - 1)
        cuts |= ts_starts_chunk(block + __builtin_ctzll(leads)) ? leads & -leads : 0;
    return cuts;
}

bool ts_chunks_split(ts_chunks *chunks, const ts_text *texts, size_t count, ts_error *error) {
    if (!copy_texts(chunks, texts, count, error))
        return false;
    chunks->bounds.count = 0;
    if (!TS_RESERVE(chunks->bounds, 2 * chunks->text.count + BLOCK))
        return ts_fail_memory(error);

    uint32_t *bound = chunks->bounds.at;
    uint64_t after_blank = 1;
    for (uint32_t at = 0; at < chunks->text.count; at += BLOCK) {
        uint64_t blanks = find_at_most(chunks->text.at + at, ' ');
        uint64_t follows_blank = blanks << 1 | after_blank, edges = blanks ^ follows_blank;
        uint64_t cuts = find_cuts(chunks->text.at + at, follows_blank);
        after_blank = blanks >> 63;
        for (edges |= cuts; edges; edges &= edges - 1) {
            bound[0] = bound[1] = at + (uint32_t)__builtin_ctzll(edges);
            bound += cuts & edges & -edges ? 2 : 1;
        }
    }
    chunks->bounds.count = (size_t)(bound - chunks->bounds.at);
    *bound = UINT32_MAX; /* a start past every text's end */
    return true;
}

void ts_chunks_free(ts_chunks *chunks) {
    free(chunks->text.at);
    free(chunks->bounds.at);
}
