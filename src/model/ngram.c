#include "model/ngram.h"

#include "model/logistic.h"
#include "preprocess/ngrams.h"
#include "support/width.h"

#define WEIGHT(byte) (int16_t)((byte) < 128 ? (byte) * (byte) : (256 - (byte)) * ((byte)-256))
#define WEIGHTS_4(b) WEIGHT(b), WEIGHT((b) + 1), WEIGHT((b) + 2), WEIGHT((b) + 3)
#define WEIGHTS_16(b) WEIGHTS_4(b), WEIGHTS_4((b) + 4), WEIGHTS_4((b) + 8), WEIGHTS_4((b) + 12)
#define WEIGHTS_64(b)                                                                              \
    WEIGHTS_16(b), WEIGHTS_16((b) + 16), WEIGHTS_16((b) + 32), WEIGHTS_16((b) + 48)

const int16_t ts_code_weights[256] = {WEIGHTS_64(0), WEIGHTS_64(64), WEIGHTS_64(128),
                                      WEIGHTS_64(192)};

/* Two outputs at a time, in registers. */
TS_SPECIALISED void add_hashed_weights(const int8_t *codes, size_t width, const uint32_t *slots,
                                       size_t count, int64_t *sums) {
    for (size_t o = 0; o < width; o += 2) {
        int64_t first = 0, second = 0;
        for (size_t i = 0; i < count; i++) {
            const int8_t *slot = codes + slots[i] * width + o;
            first += ts_weight_of_code(slot[0]);
            second += o + 1 < width ? ts_weight_of_code(slot[1]) : 0;
        }
        sums[o] += first;
        if (o + 1 < width)
            sums[o + 1] += second;
    }
}

static const void *find_rating(const void *ratings, uint64_t hash) {
    return ts_dictionary_find(ratings, hash);
}

const ts_token_weight *ts_rating_weights(const ts_model *model, const ts_skeleton *skeleton) {
    return ts_match_term(skeleton, find_rating, &model->ratings);
}

TS_SPECIALISED void weigh_spelling(const ts_model *model, const ts_skeleton *skeleton, size_t width,
                                   ts_token_weight *weights) {
    uint32_t slots[TS_MAX_SUBWORDS];
    const ts_weight_table table = model->subwords;
    size_t count = table.codes ? ts_subword_slots(skeleton, table.bits, slots) : 0;
    int64_t sums[TS_MAX_CLASSES];
    for (size_t o = 0; o < width; o++)
        sums[o] = 0;
    add_hashed_weights(table.codes, width, slots, count, sums);

    const ts_token_weight *rating = ts_rating_weights(model, skeleton);
    for (size_t o = 0; o < width; o++) {
        weights[o] = rating ? rating[o] : (ts_token_weight){{0}};
        int64_t plain = weights[o].when[0] + (int64_t)((float)sums[o] * ts_subword_value(count));
        weights[o].when[0] = (int16_t)TS_MAX(INT16_MIN, TS_MIN(plain, INT16_MAX));
    }
}

static void weigh_unknown_token(const ts_model *model, ts_text token, ts_token_weight *weights) {
    ts_skeleton skeleton;
    ts_skeleton_of(token, &skeleton);
    TS_WITH_WIDTH(model->output_count, weigh_spelling(model, &skeleton, width, weights));
}

void ts_weigh_token(const ts_model *model, ts_text token, uint64_t hash, ts_token_weight *weights) {
    const ts_token_weight *known = (const void *)ts_dictionary_find(&model->tokens, hash);
    if (!known)
        weigh_unknown_token(model, token, weights);
    for (size_t o = 0; known && o < model->output_count; o++)
        weights[o] = known[o];
}

/* Adds up the tokens' own weights, and lists the row's n-grams, asking for the weight of each so
 * that it has arrived when the whole batch has been listed. Returns the end of the list. */
TS_SPECIALISED uint32_t *read_row(const uint32_t *items, size_t count, ts_weight_table table,
                                  int order, size_t width, int64_t *restrict sums,
                                  uint32_t *restrict slots) {
    ts_ngrams ngrams = ts_ngrams_start();
    uint32_t scope = 0;
    for (size_t o = 0; o < width; o++)
        sums[o] = 0;
    for (size_t i = 0; i < count; i++, items += width + 1) {
        const ts_token_weight *weights = (const ts_token_weight *)(items + 1);
        uint32_t negated = ts_step_negation(&scope, items[0]);
        for (size_t o = 0; o < width; o++)
            sums[o] += weights[o].when[negated];
        slots = ts_ngrams_add(&ngrams, items[0], order, table.bits, slots);
        for (int back = 1; back < order; back++)
            __builtin_prefetch(table.codes + slots[-back] * width);
    }
    uint32_t *end = ts_ngrams_end(&ngrams, count, order, table.bits, slots);
    for (size_t left = count - ts_first_closing_token(count, order); left > 0; left--)
        *end++ = ts_closing_slot(*(items - left * (width + 1)), table.bits);
    for (; slots < end; slots++)
        __builtin_prefetch(table.codes + *slots * width);
    return end;
}

TS_SPECIALISED void score_rows(const ts_model *model, const ts_encoded *rows, size_t width,
                               ts_scratch *scratch, double *scores) {
    const ts_weight_table table = model->ngrams;
    const ts_model_info *info = &model->info;
    int order = info->options.ngrams;
    uint32_t *slots = scratch->slots.at, *slot_ends[TS_BATCH_TEXTS], *end = slots;
    for (size_t row = 0; row < rows->count; row++) {
        const uint32_t *items = rows->items + rows->starts[row];
        size_t count = (rows->starts[row + 1] - rows->starts[row]) / (width + 1);
        int64_t *sums = scratch->sums.at + row * width;
        slot_ends[row] = end = order == 3   ? read_row(items, count, table, 3, width, sums, end)
                               : order == 2 ? read_row(items, count, table, 2, width, sums, end)
                                            : read_row(items, count, table, 1, width, sums, end);
    }

    for (size_t row = 0; row < rows->count; slots = slot_ends[row++]) {
        int64_t *sums = scratch->sums.at + row * width;
        size_t count = (rows->starts[row + 1] - rows->starts[row]) / (width + 1);
        double outputs[TS_MAX_CLASSES], scale = model->unit * ts_row_scale(count);
        add_hashed_weights(table.codes, width, slots, (size_t)(slot_ends[row] - slots), sums);
        for (size_t o = 0; o < width; o++)
            outputs[o] = model->bias[o] + scale * (double)sums[o];
        ts_outputs_to_scores(info->class_count, outputs, scores + row * info->score_count);
    }
}

bool ts_score_ngram_rows(const ts_model *model, const ts_encoded *rows, ts_scratch *scratch,
                         double *scores) {
    size_t token_count = rows->starts[rows->count] / (model->output_count + 1);
    if (!TS_RESERVE(scratch->slots, ts_most_ngrams(token_count, rows->count)) ||
        !TS_RESERVE(scratch->sums, rows->count * model->output_count))
        return false;
    TS_WITH_WIDTH(model->output_count, score_rows(model, rows, width, scratch, scores));
    return true;
}
