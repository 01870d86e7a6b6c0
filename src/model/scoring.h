/* From tokens to scores, whichever features the model has. Classifying, explaining and
 * validating all come through here. */
#ifndef TS_MODEL_SCORING_H
#define TS_MODEL_SCORING_H

#include "model/ngram.h"

/* An item is a token's key, then what the model knows of the token. */
static inline size_t ts_item_words(const ts_model *model) {
    return 1 + model->tokens.value_words;
}

/* Writes an item for each of `count` tokens from `first` on. */
void ts_look_up_tokens(const ts_model *model, const ts_token_list *list, size_t first, size_t count,
                       uint32_t *items);

/* Writes score_count scores for each row. False when memory runs out. */
bool ts_score_rows(const ts_model *model, const ts_encoded *rows, ts_scratch *scratch,
                   double *scores);

void ts_scratch_free(ts_scratch *scratch);

#endif
