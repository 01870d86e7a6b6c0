/* Splits a batch of texts into chunks, 64 bytes at a time. */
#ifndef TS_PREPROCESS_CHUNKS_H
#define TS_PREPROCESS_CHUNKS_H

#include "support/array.h"
#include "tweetsent.h"

enum { TS_BATCH_TEXTS = 128 };

/* All zero is an empty batch. */
typedef struct {
    ts_bytes text;             /* a padded copy: 16 bytes can be read from the start of any chunk */
    TS_ARRAY(uint32_t) bounds; /* each chunk's start and end */
    size_t text_count;
    uint32_t text_ends[TS_BATCH_TEXTS];
} ts_chunks;

/* Takes as many of the texts as suit the processor's caches, and at least one. */
bool ts_chunks_split(ts_chunks *chunks, const ts_text *texts, size_t count, ts_error *error);
void ts_chunks_free(ts_chunks *chunks);

static inline size_t ts_chunk_count(const ts_chunks *chunks) {
    return chunks->bounds.count / 2;
}

static inline ts_text ts_chunk_at(const ts_chunks *chunks, size_t index) {
    const uint32_t *bounds = chunks->bounds.at + 2 * index;
    return (ts_text){chunks->text.at + bounds[0], bounds[1] - bounds[0]};
}

#endif
