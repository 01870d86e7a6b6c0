#include "model/ngram.h"

#include "model/logistic.h"
#include "preprocess/ngrams.h"
#include "preprocess/subwords.h"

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

static void weigh_unknown_token(const ts_model *model, ts_text token, ts_token_weight *weights) {
    size_t width = model->output_count;
    memset(weights, 0, width * sizeof *weights);
    ts_skeleton skeleton;
    ts_skeleton_of(token, &skeleton);
    if (skeleton.length == 0)
        return;

    uint32_t slots[TS_MAX_SUBWORDS];
    size_t count = 0;
    if (model->subwords.codes)
        count = ts_subword_slots(&skeleton, model->subwords.bits, slots);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(model->subwords.codes + slots[i] * width);
    const ts_token_weight *rating = ts_rating_weights(model, &skeleton);
    if (rating)
        memcpy(weights, rating, width * sizeof *weights);

    int64_t sums[TS_MAX_CLASSES];
    memset(sums, 0, width * sizeof *sums);
    add_hashed_weights(model->subwords.codes, width, slots, count, sums);
    for (size_t o = 0; o < width; o++) {
        int64_t plain = weights[o].when[0] + (int64_t)((float)sums[o] * ts_subword_value(count));
        weights[o].when[0] = (int16_t)TS_MAX(INT16_MIN, TS_MIN(plain, INT16_MAX));
    }
}

void ts_weigh_token(const ts_model *model, ts_text token, uint64_t hash, ts_token_weight *weights) {
    const ts_token_weight *known = (const void *)ts_dictionary_find(&model->tokens, hash);
    if (!known)
        weigh_unknown_token(model, token, weights);
    for (size_t o = 0; known && o < model->output_count; o++)
        weights[o] = known[o];
}

TS_SPECIALISED void add_token_weights(const uint32_t *items, size_t count, size_t width,
                                   int64_t *restrict sums) {
    uint32_t scope = 0;
    for (size_t o = 0; o < width; o++)
        sums[o] = 0;
    for (size_t i = 0; i < count; i++, items += width + 1) {
        const ts_token_weight *weights = (const ts_token_weight *)(items + 1);
        uint32_t negated = ts_step_negation(&scope, items[0]);
        for (size_t o = 0; o < width; o++)
            sums[o] += weights[o].when[negated];
    }
}

/* The first loop asks for every n-gram's weight, so that it has arrived for the second. */
TS_SPECIALISED void score_rows(const ts_model *model, const ts_encoded *rows, size_t width,
                            ts_scratch *scratch, double *scores) {
    const ts_weight_table table = model->ngrams;
    const ts_model_info *info = &model->info;
    uint32_t *slots = scratch->slots.at, *slot_ends[TS_BATCH_TEXTS], *end = slots;
    for (size_t row = 0; row < rows->count; row++) {
        const uint32_t *items = rows->items + rows->starts[row];
        size_t count = (rows->starts[row + 1] - rows->starts[row]) / (width + 1);
        add_token_weights(items, count, width, scratch->sums.at + row * width);
        size_t added = ts_ngram_slots(items, width + 1, count, info->options.ngrams, table.bits, end);
        for (size_t i = 0; i < added; i++)
            __builtin_prefetch(table.codes + end[i] * width);
        slot_ends[row] = end += added;
    }

    for (size_t row = 0; row < rows->count; slots = slot_ends[row++]) {
        int64_t *sums = scratch->sums.at + row * width;
        add_hashed_weights(table.codes, width, slots, (size_t)(slot_ends[row] - slots), sums);
        size_t count = (rows->starts[row + 1] - rows->starts[row]) / (width + 1);
        double outputs[TS_MAX_CLASSES], scale = model->unit * ts_row_scale(count);
        for (size_t o = 0; o < width; o++)
            outputs[o] = model->bias[o] + scale * (double)sums[o];
        ts_outputs_to_scores(info->class_count, outputs, scores + row * info->score_count);
    }
}

bool ts_score_ngram_rows(const ts_model *model, const ts_encoded *rows, ts_scratch *scratch,
                         double *scores) {
    size_t width = model->output_count, token_count = rows->starts[rows->count] / (width + 1);
    if (!TS_RESERVE(scratch->slots, ts_most_ngrams(token_count + rows->count)) ||
        !TS_RESERVE(scratch->sums, rows->count * width))
        return false;
    if (width == 1)
        score_rows(model, rows, 1, scratch, scores);
    else if (width == 2)
        score_rows(model, rows, 2, scratch, scores);
    else
        score_rows(model, rows, width, scratch, scores);
    return true;
}
