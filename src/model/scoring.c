#include "model/scoring.h"

#include "model/frequency.h"

enum { PREFETCH_GROUP = 64 };

void ts_look_up_tokens(const ts_model *model, const ts_token_list *list, size_t first, size_t count,
                       uint32_t *items) {
    const ts_token *tokens = list->tokens.at;
    for (size_t end = first + count; first < end; first += PREFETCH_GROUP) {
        size_t group_end = TS_MIN(end, first + PREFETCH_GROUP);
        for (size_t i = first; i < group_end; i++)
            __builtin_prefetch(ts_dictionary_home(&model->tokens, tokens[i].hash));
        for (size_t i = first; i < group_end; i++, items += ts_item_words(model)) {
            items[0] = tokens[i].key;
            if (model->info.options.features == TS_FEATURES_NGRAM)
                ts_weigh_token(model, ts_token_text(list, i), tokens[i].hash, (void *)(items + 1));
            else
                ts_count_token(model, tokens[i].hash, items + 1);
        }
    }
}

bool ts_score_rows(const ts_model *model, const ts_encoded *rows, ts_scratch *scratch,
                   double *scores) {
    if (model->info.options.features == TS_FEATURES_NGRAM)
        return ts_score_ngram_rows(model, rows, scratch, scores);
    for (size_t row = 0; row < rows->count; row++) {
        double sums[TS_MAX_CLASSES], x[TS_MAX_TERMS];
        size_t start = rows->starts[row];
        ts_frequency_sums(model, rows->items + start, rows->starts[row + 1] - start, sums);
        ts_frequency_scores(model, sums, x, scores + row * model->info.score_count);
    }
    return true;
}

void ts_scratch_free(ts_scratch *scratch) {
    free(scratch->slots.at);
    free(scratch->sums.at);
}
