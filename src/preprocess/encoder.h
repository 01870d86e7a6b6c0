/* Turns batches of texts into rows of items, one item for each token, calling the tokenizer only
 * for chunks that it has not seen lately. What an item holds is up to the caller: a token's id for
 * training, its weights for classifying. */
#ifndef TS_PREPROCESS_ENCODER_H
#define TS_PREPROCESS_ENCODER_H

#include "preprocess/chunks.h"
#include "preprocess/tokenizer.h"

/* In an item's first word, above TS_KEY_FLAGS: the same token will get another item later. */
enum { TS_PROVISIONAL = 8 };

typedef struct {
    size_t item_words;
    bool has_provisional_items;
    /* Writes an item for each token. False when memory runs out. */
    bool (*encode)(void *context, const ts_token_list *tokens, uint32_t *items);
    void *context;
} ts_encoding;

typedef struct {
    size_t count;
    const uint32_t *items;
    uint32_t starts[TS_BATCH_TEXTS + 1]; /* of each text's items, in words */
    bool blank[TS_BATCH_TEXTS];          /* nothing but white space */
} ts_encoded;

typedef struct ts_encoder ts_encoder;

ts_encoder *ts_encoder_new(const ts_options *options, const ts_word_lists *lists,
                           ts_encoding encoding, ts_error *error);
void ts_encoder_free(ts_encoder *encoder);
ts_tokenizer *ts_encoder_tokenizer(ts_encoder *encoder);

/* Encodes the first few of the texts, and at least one. The result lasts until the next call. */
const ts_encoded *ts_encode(ts_encoder *encoder, const ts_text *texts, size_t count,
                            ts_error *error);

#endif
