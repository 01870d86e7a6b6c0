/* Scoring with n-gram features. Weights are integers, so sums do not depend on their order. */
#ifndef TS_MODEL_NGRAM_H
#define TS_MODEL_NGRAM_H

#include "model/model.h"
#include "preprocess/encoder.h"
#include "preprocess/subwords.h"

/* A token's weight toward one output: plain, then negated. It fills one word of an item. */
typedef struct __attribute__((may_alias)) {
    int16_t when[2];
} ts_token_weight;

/* A hashed weight is its code times the code's magnitude, which keeps small weights precise. */
enum { TS_LARGEST_CODE = 127, TS_LARGEST_WEIGHT = TS_LARGEST_CODE * TS_LARGEST_CODE };

extern const int16_t ts_code_weights[256];

static inline int32_t ts_weight_of_code(int8_t code) {
    return ts_code_weights[(uint8_t)code];
}

/* From the model's table or, for a token that it lacks, from the token's subwords and rating. */
void ts_weigh_token(const ts_model *model, ts_text token, uint64_t hash, ts_token_weight *weights);

/* Those of the rated term that the skeleton matches, or NULL. */
const ts_token_weight *ts_rating_weights(const ts_model *model, const ts_skeleton *skeleton);

typedef struct {
    TS_ARRAY(uint32_t) slots;
    TS_ARRAY(int64_t) sums;
} ts_scratch;

/* Writes score_count scores for each row. False when memory runs out. */
bool ts_score_ngram_rows(const ts_model *model, const ts_encoded *rows, ts_scratch *scratch,
                         double *scores);

#endif
