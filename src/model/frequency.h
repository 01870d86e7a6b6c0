/* Scoring with frequency features: x = [1, positive sum, negative sum], and the score x . theta. */
#ifndef TS_MODEL_FREQUENCY_H
#define TS_MODEL_FREQUENCY_H

#include "model/model.h"

/* What a count adds to a sum, in units of ts_summand_unit(). Logarithms are held in fixed point. */
uint32_t ts_summand_of(uint32_t count, int sums_setting);
double ts_summand_unit(int sums_setting);

/* Writes the token's summands: sum_count when plain, then sum_count when negated. */
void ts_count_token(const ts_model *model, uint64_t hash, uint32_t *summands);

/* Adds up a row of items, each a key and its summands. */
void ts_frequency_sums(const ts_model *model, const uint32_t *items, size_t word_count,
                       double *sums);

/* Fills in x, of term_count values, and score_count scores. */
void ts_frequency_scores(const ts_model *model, const double *sums, double *x, double *scores);

#endif
