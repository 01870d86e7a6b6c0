/* Showing one text as the model sees it: its tokens, and what each adds to the score. */
#include "model/classifier.h"

#include "model/frequency.h"
#include "model/logistic.h"
#include "preprocess/characters.h"
#include "preprocess/ngrams.h"
#include "support/error.h"

static bool find_tokens(ts_classifier *classifier, ts_text text, ts_error *error) {
    ts_token_list *tokens = &classifier->explainer.tokens;
    ts_token_list_clear(tokens);
    return ts_tokenize_text(ts_encoder_tokenizer(classifier->workers[0].encoder), text, tokens,
                            error);
}

bool ts_tokenize(ts_classifier *classifier, ts_text text, ts_text *tokens, ts_error *error) {
    if (!find_tokens(classifier, text, error))
        return false;
    const ts_token_list *list = &classifier->explainer.tokens;
    ts_bytes *joined = &classifier->explainer.joined;
    if (!TS_RESERVE(*joined, list->text.count + list->tokens.count * sizeof TS_NEGATED_MARK))
        return ts_fail_memory(error);
    char *end = joined->at;
    uint32_t scope = 0;
    for (size_t i = 0; i < list->tokens.count; i++) {
        ts_text token = ts_token_text(list, i);
        if (i > 0)
            *end++ = ' ';
        end = mempcpy(end, token.data, token.length);
        if (ts_step_negation(&scope, list->tokens.at[i].key))
            end = mempcpy(end, TS_NEGATED_MARK, sizeof TS_NEGATED_MARK - 1);
    }
    *tokens = (ts_text){joined->at, (size_t)(end - joined->at)};
    return true;
}

static void add_share(const ts_model *model, uint32_t slot, size_t sharers, double *outputs) {
    const int8_t *codes = model->ngrams.codes + slot * model->output_count;
    for (size_t o = 0; o < model->output_count; o++)
        outputs[o] += ts_weight_of_code(codes[o]) / (double)sharers;
}

/* Adds the token's share of each n-gram that it is part of. */
static void add_ngram_shares(const ts_model *model, const uint32_t *slots, size_t token,
                             size_t token_count, double *outputs) {
    size_t order = (size_t)model->info.options.ngrams;
    for (size_t length = 2; length <= order; length++)
        for (size_t last = token; last < token + length && last <= token_count; last++) {
            size_t first = last + 1 > length ? last + 1 - length : 0;
            add_share(model, slots[last * (order - 1) + length - 2],
                      TS_MIN(last + 1, token_count) - first, outputs);
        }
    size_t first_closing = ts_first_closing_token(token_count, (int)order);
    if (token >= first_closing)
        add_share(model, slots[(token_count + 1) * (order - 1) + token - first_closing], 1,
                  outputs);
}

/* `slots` are those that scoring this one row left behind. */
static void explain_ngrams(const ts_model *model, const uint32_t *slots, ts_explainer *explainer) {
    const ts_model_info *info = &model->info;
    size_t count = explainer->result.token_count;
    ts_outputs_to_scores(info->class_count, model->bias, explainer->bias);
    for (size_t i = 0; i < count; i++) {
        const ts_token_weight *weights =
            (const void *)(explainer->items.at + i * ts_item_words(model) + 1);
        double outputs[TS_MAX_CLASSES] = {0};
        add_ngram_shares(model, slots, i, count, outputs);
        for (size_t o = 0; o < model->output_count; o++)
            outputs[o] = (outputs[o] + weights[o].when[explainer->parts.at[i].negated]) *
                         model->unit * ts_row_scale(count);
        double *pushes = explainer->pushes.at + i * info->score_count;
        ts_outputs_to_scores(info->class_count, outputs, pushes);
        explainer->parts.at[i].pushes = pushes;
    }
}

static void explain_frequencies(const ts_model *model, ts_explainer *explainer) {
    const ts_model_info *info = &model->info;
    size_t count = explainer->result.token_count, width = info->sum_count;
    double sums[TS_MAX_CLASSES], scores[TS_MAX_CLASSES];
    ts_frequency_sums(model, explainer->items.at, count * ts_item_words(model), sums);
    ts_frequency_scores(model, sums, explainer->x, scores);
    explainer->result.x = explainer->x;
    for (size_t k = 0; k < info->score_count; k++)
        explainer->bias[k] = info->theta[k * info->term_count];

    for (size_t i = 0; i < count; i++) {
        ts_token_explanation *part = &explainer->parts.at[i];
        const uint32_t *stored =
            ts_dictionary_find(&model->tokens, explainer->tokens.tokens.at[i].hash);
        double *counts = explainer->counts.at + i * width;
        double *pushes = explainer->pushes.at + i * info->score_count;
        for (size_t c = 0; c < width; c++) {
            uint32_t frequency = stored ? stored[part->negated * width + c] : 0;
            counts[c] = frequency;
            sums[c] =
                ts_summand_of(frequency, info->options.sums) * ts_summand_unit(info->options.sums);
        }
        for (size_t k = 0; k < info->score_count; k++)
            pushes[k] = ts_dot(sums, info->theta + k * info->term_count + 1, width);
        part->counts = counts;
        part->pushes = info->options.degree == 1 ? pushes : NULL;
    }
}

static bool is_blank(ts_text text) {
    for (size_t i = 0; i < text.length; i++)
        if (!ts_is_blank(text.data[i]))
            return false;
    return true;
}

static bool score_tokens(const ts_model *model, ts_explainer *explainer, ts_worker *worker) {
    size_t count = explainer->tokens.tokens.count;
    if (!TS_RESERVE(explainer->items, count * ts_item_words(model)) ||
        !TS_RESERVE(explainer->parts, count) ||
        !TS_RESERVE(explainer->pushes, count * model->info.score_count) ||
        !TS_RESERVE(explainer->counts, count * model->info.sum_count))
        return false;
    ts_look_up_tokens(model, &explainer->tokens, 0, count, explainer->items.at);
    ts_encoded row = {1, explainer->items.at, {0, (uint32_t)(count * ts_item_words(model))}, {0}};
    return ts_score_rows(model, &row, &worker->scratch, worker->scores);
}

const ts_explanation *ts_explain(ts_classifier *classifier, ts_text text, ts_error *error) {
    const ts_model *model = classifier->model;
    ts_explainer *explainer = &classifier->explainer;
    ts_worker *worker = &classifier->workers[0];
    if (!find_tokens(classifier, text, error) ||
        !(score_tokens(model, explainer, worker) || ts_fail_memory(error)))
        return NULL;

    explainer->result = (ts_explanation){
        .token_count = explainer->tokens.tokens.count,
        .tokens = explainer->parts.at,
        .bias = explainer->bias,
        .scores = worker->scores,
        .probabilities = explainer->probabilities,
        .prediction =
            ts_answer(&classifier->rule, is_blank(text), worker->scores, explainer->probabilities),
    };
    uint32_t scope = 0;
    for (size_t i = 0; i < explainer->result.token_count; i++)
        explainer->parts.at[i] = (ts_token_explanation){
            .text = ts_token_text(&explainer->tokens, i),
            .negated = ts_step_negation(&scope, explainer->tokens.tokens.at[i].key),
        };
    if (model->info.options.features == TS_FEATURES_NGRAM)
        explain_ngrams(model, worker->scratch.slots.at, explainer);
    else
        explain_frequencies(model, explainer);
    return &explainer->result;
}

void ts_explainer_free(ts_explainer *explainer) {
    ts_token_list_free(&explainer->tokens);
    free(explainer->joined.at);
    free(explainer->items.at);
    free(explainer->parts.at);
    free(explainer->pushes.at);
    free(explainer->counts.at);
}
