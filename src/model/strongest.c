/* The words and phrases that push hardest toward a class. */
#include "model/frequency.h"
#include "model/logistic.h"
#include "model/ngram.h"
#include "support/text.h"

/* An n-gram model lists its tokens commonest first. The heaviest rare ones are only oddities. */
enum { COMMON_TOKENS = 5000 };

typedef struct {
    ts_feature *at;
    size_t count, capacity;
} ranking;

static void offer(ranking *best, ts_feature feature) {
    size_t place = best->count;
    while (place > 0 && feature.weight > best->at[place - 1].weight)
        place--;
    if (feature.weight <= 0 || place == best->capacity)
        return;
    best->count += best->count < best->capacity;
    memmove(best->at + place + 1, best->at + place, (best->count - place - 1) * sizeof feature);
    best->at[place] = feature;
}

static void ngram_pushes(const ts_model *model, const uint32_t *value, size_t negated,
                         double *pushes) {
    const ts_token_weight *weights = (const void *)value;
    double outputs[TS_MAX_CLASSES];
    for (size_t o = 0; o < model->output_count; o++)
        outputs[o] = weights[o].when[negated] * model->unit;
    ts_outputs_to_scores(model->info.class_count, outputs, pushes);
}

/* By the linear terms, which are the slope at the centre for any degree. */
static void frequency_pushes(const ts_model *model, const uint32_t *value, size_t negated,
                             double *pushes) {
    const ts_model_info *info = &model->info;
    double steps[TS_MAX_CLASSES];
    for (size_t c = 0; c < info->sum_count; c++)
        steps[c] = ts_summand_of(value[negated * info->sum_count + c], info->options.sums) *
                   ts_summand_unit(info->options.sums) / model->spread[c];
    for (size_t k = 0; k < info->score_count; k++)
        pushes[k] = ts_dot(steps, info->theta + k * info->term_count + 1, info->sum_count);
}

static void offer_entries(const ts_model *model, const ts_dictionary *dictionary,
                          size_t class_index, ranking *best) {
    bool is_ngram = model->info.options.features == TS_FEATURES_NGRAM;
    ts_text keys = dictionary->keys;
    for (size_t rank = 0; keys.length && (!is_ngram || rank < COMMON_TOKENS); rank++) {
        ts_text key = ts_text_take(&keys, '\n');
        const uint32_t *value = ts_dictionary_find(dictionary, ts_hash(key));
        for (size_t negated = 0; value && negated < 2; negated++) {
            double pushes[TS_MAX_CLASSES] = {0};
            (is_ngram ? ngram_pushes : frequency_pushes)(model, value, negated, pushes);
            double weight = model->info.score_count > 1 ? pushes[class_index]
                            : class_index               ? pushes[0]
                                                        : -pushes[0];
            offer(best, (ts_feature){key, negated, weight});
        }
    }
}

size_t ts_model_strongest(const ts_model *model, size_t class_index, ts_feature *features,
                          size_t capacity) {
    ranking best = {features, 0, capacity};
    if (class_index < TS_MAX(2, model->info.class_count)) {
        offer_entries(model, &model->tokens, class_index, &best);
        offer_entries(model, &model->phrases, class_index, &best);
    }
    return best.count;
}
