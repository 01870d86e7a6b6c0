#include "train/feature_space.h"

#include "model/logistic.h"
#include "model/ngram.h"
#include "preprocess/ngrams.h"

static const float TYPICAL_TENTHS = 20;

/* Positive and negative ratings are features apart, and so are negated ones. */
static ts_part rating_part(uint32_t list, bool negated, float tenths) {
    return (ts_part){list * TS_FEATURES_PER_LIST + 2 * negated + (tenths < 0),
                     fabsf(tenths) / TYPICAL_TENTHS};
}

/* Through the mean, a list that the rows hardly use borrows what they show of the others. */
static ts_part *add_ratings(const ts_features *features, const ts_skeleton *skeleton, bool negated,
                            ts_part *end) {
    const ts_rating *rating = ts_rating_of(&features->ratings, skeleton);
    float total = 0, count = 0;
    for (uint32_t list = 0; rating && list < TS_RATING_LISTS; list++)
        if (rating->tenths[list]) {
            *end++ = rating_part(list, negated, (float)rating->tenths[list] / 2);
            total += (float)rating->tenths[list];
            count++;
        }
    if (total != 0) {
        *end++ = rating_part(TS_MEAN_RATING, negated, total / count);
        *end++ = rating_part(TS_SIGN_OF_RATING, negated, copysignf(TYPICAL_TENTHS, total));
    }
    return end;
}

static ts_part *add_base_weights(const ts_model *base, const ts_token_weight *weights, bool negated,
                                 ts_part *end) {
    for (uint32_t o = 0; weights && o < base->output_count; o++)
        if (weights[o].when[negated])
            *end++ = (ts_part){TS_FIRST_BASE_FEATURE + o,
                               (float)(weights[o].when[negated] * base->unit)};
    return end;
}

/* `slot` is of a table of `bits` bits, which is no smaller than the base's. */
static ts_part *add_base_codes(const ts_model *base, const ts_weight_table *table, uint32_t slot,
                               unsigned bits, ts_part *end) {
    for (uint32_t o = 0; table->codes && o < base->output_count; o++) {
        int8_t code = table->codes[(slot >> (bits - table->bits)) * base->output_count + o];
        if (code)
            *end++ =
                (ts_part){TS_FIRST_BASE_FEATURE + o, (float)(ts_weight_of_code(code) * base->unit)};
    }
    return end;
}

static ts_part *add_subwords(const ts_features *features, const ts_skeleton *skeleton,
                             ts_part *end) {
    uint32_t slots[TS_MAX_SUBWORDS];
    size_t count = ts_subword_slots(skeleton, features->subword_bits, slots);
    float value = ts_subword_value(count);
    for (size_t i = 0; i < count; i++)
        *end++ = (ts_part){features->first_subword + slots[i], value};
    return end;
}

/* Everything but the token's own feature. */
static ts_part *add_shared_parts(const ts_features *features, ts_text token, size_t frequency,
                                 bool negated, ts_part *end) {
    const ts_options *options = &features->job->info.options;
    ts_skeleton skeleton;
    ts_skeleton_of(token, &skeleton);
    end = add_ratings(features, &skeleton, negated, end);
    if (options->subwords && !negated && frequency < features->common_frequency)
        end = add_subwords(features, &skeleton, end);
    if (options->base) {
        ts_token_weight weights[TS_MAX_CLASSES];
        ts_weigh_token(options->base, token, ts_hash(token), weights);
        end = add_base_weights(options->base, weights, negated, end);
    }
    return end;
}

size_t ts_term_parts(const ts_features *features, uint32_t term, ts_part *parts) {
    parts[0] = (ts_part){TS_FIRST_TOKEN_FEATURE + term, 1};
    ts_text token = ts_token_text(&features->job->dataset->vocabulary.list, term / 2);
    size_t frequency = ts_term_frequency(&features->frequencies, term);
    return (size_t)(add_shared_parts(features, token, frequency, term % 2, parts + 1) - parts);
}

size_t ts_unseen_token_parts(const ts_features *features, ts_text token, bool negated,
                             ts_part *parts) {
    return (size_t)(add_shared_parts(features, token, 0, negated, parts) - parts);
}

size_t ts_rated_term_parts(const ts_features *features, ts_text term, bool negated,
                           ts_part *parts) {
    const ts_model *base = features->job->info.options.base;
    ts_skeleton skeleton = {.length = TS_MIN(term.length, TS_MAX_TOKEN_BYTES)};
    memcpy(skeleton.bytes, term.data, skeleton.length);
    ts_part *end = add_ratings(features, &skeleton, negated, parts);
    if (base)
        end = add_base_weights(base, ts_rating_weights(base, &skeleton), negated, end);
    return (size_t)(end - parts);
}

size_t ts_ngram_parts(const ts_features *features, uint32_t slot, ts_part *parts) {
    const ts_model *base = features->job->info.options.base;
    parts[0] = (ts_part){features->first_ngram + slot, 1};
    /* AdaGrad has the rows to learn n-grams itself, and no time for a second table. */
    if (!base || features->job->info.options.solver == TS_SOLVER_ADAGRAD)
        return 1;
    return (size_t)(add_base_codes(base, &base->ngrams, slot, features->ngram_bits, parts + 1) -
                    parts);
}

size_t ts_subword_parts(const ts_features *features, uint32_t slot, ts_part *parts) {
    const ts_model *base = features->job->info.options.base;
    parts[0] = (ts_part){features->first_subword + slot, 1};
    if (!base)
        return 1;
    return (size_t)(add_base_codes(base, &base->subwords, slot, features->subword_bits, parts + 1) -
                    parts);
}

size_t ts_row_ngrams(const ts_features *features, ts_row row, uint32_t *slots) {
    int order = features->job->info.options.ngrams;
    unsigned bits = features->ngram_bits;
    ts_ngrams ngrams = ts_ngrams_start();
    uint32_t *end = slots;
    for (size_t i = 0; i < row.count; i++)
        end = ts_ngrams_add(&ngrams, features->keys[ts_id_of(row.entries[i])], order, bits, end);
    end = ts_ngrams_end(&ngrams, row.count, order, bits, end);
    for (size_t i = ts_first_closing_token(row.count, order); i < row.count; i++)
        *end++ = ts_closing_slot(features->keys[ts_id_of(row.entries[i])], bits);
    return (size_t)(end - slots);
}

static double standardized(const ts_features *features, double target) {
    return (target - features->target_centre) / features->target_spread;
}

ts_example ts_example_of(const ts_features *features, size_t row) {
    const ts_dataset *dataset = features->job->dataset;
    return (ts_example){standardized(features, dataset->targets.at[row]),
                        (float)features->class_weights[ts_class_of(dataset, row)],
                        (float)ts_row_scale(ts_row_at(dataset, row).count)};
}

void ts_example_loss(const ts_features *features, const ts_example *example, const double *outputs,
                     double *loss, double *gradient) {
    size_t class_count = features->job->dataset->class_count;
    double scores[TS_MAX_CLASSES], residuals[TS_MAX_CLASSES];
    ts_outputs_to_scores(class_count, outputs, scores);
    double slope = example->weight;
    if (class_count == 0) { /* the model will hold its answer within the range, so the loss does */
        scores[0] = fmax(standardized(features, features->lowest_target),
                         fmin(scores[0], standardized(features, features->highest_target)));
        slope *= scores[0] == outputs[0];
    }
    if (loss)
        *loss = example->weight * ts_loss(class_count, scores, example->target);
    if (!gradient)
        return;
    ts_loss_gradient(class_count, scores, example->target, residuals);
    ts_scores_to_outputs(class_count, residuals, gradient);
    for (size_t o = 0; o < features->width; o++)
        gradient[o] *= slope;
}
