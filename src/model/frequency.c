#include "model/frequency.h"

#include "model/logistic.h"

#include <math.h>

double ts_summand_unit(int sums_setting) {
    return sums_setting == TS_SUMS_LOG ? 1.0 / (1 << 24) : 1;
}

uint32_t ts_summand_of(uint32_t count, int sums_setting) {
    if (sums_setting == TS_SUMS_RAW || count == 0)
        return count;
    return (uint32_t)lround(log1p(count) / ts_summand_unit(sums_setting));
}

void ts_count_token(const ts_model *model, uint64_t hash, uint32_t *summands) {
    const uint32_t *counts = ts_dictionary_find(&model->tokens, hash);
    for (size_t i = 0; i < model->tokens.value_words; i++)
        summands[i] = counts ? ts_summand_of(counts[i], model->info.options.sums) : 0;
}

void ts_frequency_sums(const ts_model *model, const uint32_t *items, size_t word_count,
                       double *sums) {
    size_t width = model->info.sum_count;
    for (size_t column = 0; column < width; column++) {
        uint64_t sum = 0;
        uint32_t scope = 0;
        for (const uint32_t *item = items; item < items + word_count; item += 1 + 2 * width)
            sum += item[1 + ts_step_negation(&scope, item[0]) * width + column];
        sums[column] = (double)sum * ts_summand_unit(model->info.options.sums);
    }
}

void ts_frequency_scores(const ts_model *model, const double *sums, double *x, double *scores) {
    const ts_model_info *info = &model->info;
    double variables[TS_MAX_CLASSES];
    for (size_t i = 0; i < info->sum_count; i++)
        variables[i] = (sums[i] - model->centre[i]) / model->spread[i];
    ts_polynomial_expand(&model->polynomial, variables, x);
    ts_linear_scores(info->class_count, x, info->theta, info->term_count, scores);
}
