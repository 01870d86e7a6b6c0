#include "train/folding.h"

#include "model/ngram.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/sort.h"
#include "support/text.h"
#include "train/phrases.h"

#include <math.h>

enum { MOST_TOKENS = 1 << 20, KEYS_PER_TASK = 1 << 12, SLOTS_PER_TASK = 1 << 16 };

/* A dictionary before its weights are rounded. A key's `key` is its token id, or TS_ABSENT. */
typedef struct {
    const ts_features *features;
    bool of_ratings;
    ts_token_list keys;
    float *weights; /* [key][plain, negated][output] */
} sheet;

typedef struct {
    const ts_features *features;
    size_t (*parts_of)(const ts_features *features, uint32_t slot, ts_part *parts);
    uint32_t first_feature;
    size_t slot_count;
    float per_unit;
    int8_t *codes;
} coding;

void ts_sum_parts(const ts_features *features, const ts_part *parts, size_t count, float *sums) {
    for (size_t o = 0; o < features->width; o++) {
        float sum = 0;
        for (size_t i = 0; i < count; i++)
            sum += parts[i].value * features->weights[parts[i].feature * features->stride + o];
        sums[o] = sum;
    }
}

/* Adds the keys of a base's dictionary that are not among `own` with at least `least` rows. */
static bool add_base_keys(sheet *out, const ts_dictionary *base, const ts_vocabulary *own,
                          size_t least) {
    for (ts_text keys = base->keys; keys.length;) {
        ts_text key = ts_text_take(&keys, '\n');
        uint64_t hash = ts_hash(key);
        uint32_t id = ts_vocabulary_find(own, hash);
        size_t frequency = id == TS_ABSENT   ? 0
                           : out->of_ratings ? least
                                             : ts_token_frequency(&out->features->frequencies, id);
        if (key.length && frequency < least &&
            !ts_token_list_add(&out->keys, key, hash, frequency ? id : TS_ABSENT))
            return false;
    }
    return true;
}

static bool add_key(sheet *out, const ts_vocabulary *own, size_t id) {
    return ts_token_list_add(&out->keys, ts_token_text(&own->list, id),
                             own->list.tokens.at[id].hash, (uint32_t)id);
}

static bool choose_ratings(sheet *out) {
    const ts_vocabulary *own = &out->features->ratings.terms;
    const ts_model *base = out->features->job->info.options.base;
    for (size_t id = 0; id < ts_vocabulary_size(own); id++)
        if (!add_key(out, own, id))
            return false;
    return !base || add_base_keys(out, &base->ratings, own, 1);
}

/* The commonest first. Those left out are served by their subwords and ratings. */
static bool choose_tokens(sheet *out) {
    const ts_features *features = out->features;
    const ts_vocabulary *own = &features->job->dataset->vocabulary;
    const ts_model *base = features->job->info.options.base;
    size_t least = features->least_frequency;
    TS_ARRAY(ts_ranked) ranked = {0};
    bool ok = true;
    for (size_t id = 0; ok && id < ts_vocabulary_size(own); id++) {
        size_t frequency = ts_token_frequency(&features->frequencies, id);
        ok = frequency < least || TS_PUSH(ranked, (ts_ranked){(double)frequency, id});
    }
    ok = ok && ts_sort_ascending(ranked.at, ranked.count);
    if (ok && ranked.count > MOST_TOKENS)
        least = (size_t)ranked.at[ranked.count - MOST_TOKENS - 1].key + 1;
    for (size_t i = ranked.count; ok && i-- > 0 && ranked.at[i].key >= (double)least;)
        ok = add_key(out, own, ranked.at[i].payload);
    free(ranked.at);
    return ok && (!base || add_base_keys(out, &base->tokens, own, least));
}

static bool weigh_keys(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker, (void)error;
    sheet *out = context;
    const ts_features *features = out->features;
    size_t end = TS_MIN((task + 1) * KEYS_PER_TASK, out->keys.tokens.count);
    for (size_t i = task * KEYS_PER_TASK; i < end; i++)
        for (uint32_t negated = 0; negated < 2; negated++) {
            ts_part parts[TS_MOST_PARTS];
            ts_text key = ts_token_text(&out->keys, i);
            uint32_t id = out->keys.tokens.at[i].key;
            size_t count = out->of_ratings   ? ts_rated_term_parts(features, key, negated, parts)
                           : id == TS_ABSENT ? ts_unseen_token_parts(features, key, negated, parts)
                                             : ts_term_parts(features, 2 * id + negated, parts);
            ts_sum_parts(features, parts, count,
                         out->weights + (2 * i + negated) * features->width);
        }
    return true;
}

static size_t threads_of(const ts_features *features) {
    return ts_thread_count(features->job->info.options.threads);
}

static size_t weight_count(const sheet *of) {
    return of->keys.tokens.count * 2 * of->features->width;
}

static bool fill_sheet(sheet *out, ts_error *error) {
    if (!(out->of_ratings ? choose_ratings : choose_tokens)(out) ||
        !(out->weights = TS_NEW(float, weight_count(out))))
        return ts_fail_memory(error);
    return ts_parallel(threads_of(out->features), out->keys.tokens.count / KEYS_PER_TASK + 1,
                       weigh_keys, out, error);
}

static bool fill_phrases(sheet *out, ts_error *error) {
    const ts_features *features = out->features;
    if (!ts_find_phrases(features, &out->keys, error))
        return false;
    if (!(out->weights = TS_NEW(float, weight_count(out))))
        return ts_fail_memory(error);
    for (size_t i = 0; i < out->keys.tokens.count; i++) {
        ts_part parts[TS_MOST_PARTS];
        size_t count = ts_ngram_parts(features, out->keys.tokens.at[i].key, parts);
        ts_sum_parts(features, parts, count, out->weights + 2 * i * features->width);
    }
    return true;
}

static bool write_sheet(const sheet *from, float per_unit, ts_bytes *out) {
    size_t width = from->features->width, count = from->keys.tokens.count;
    ts_token_weight *values = TS_NEW(ts_token_weight, count * width);
    for (size_t i = 0; values && i < 2 * count; i++)
        for (size_t o = 0; o < width; o++)
            values[i / 2 * width + o].when[i % 2] =
                (int16_t)lrintf(from->weights[i * width + o] * per_unit);
    bool ok = values && ts_dictionary_write(&from->keys, values, width, out);
    free(values);
    return ok;
}

static int8_t code_of(float units) {
    float root = sqrtf(fabsf(units)) + 0.5F;
    return (int8_t)copysignf(root < TS_LARGEST_CODE ? root : TS_LARGEST_CODE, units);
}

static bool code_slots(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker, (void)error;
    const coding job = *(coding *)context;
    size_t width = job.features->width, stride = job.features->stride;
    size_t end = TS_MIN((task + 1) * SLOTS_PER_TASK, job.slot_count);
    bool has_base = job.features->job->info.options.base;
    const float *own = job.features->weights + job.first_feature * stride;
    for (size_t slot = task * SLOTS_PER_TASK; slot < end; slot++) {
        float sums[TS_MAX_CLASSES];
        if (has_base) {
            ts_part parts[TS_MOST_PARTS];
            ts_sum_parts(job.features, parts, job.parts_of(job.features, (uint32_t)slot, parts),
                         sums);
        }
        const float *weights = has_base ? sums : own + slot * stride;
        for (size_t o = 0; o < width; o++)
            job.codes[slot * width + o] = code_of(weights[o] * job.per_unit);
    }
    return true;
}

static bool write_table(coding job, ts_bytes *out, ts_error *error) {
    size_t size = job.slot_count * job.features->width;
    if (!TS_RESERVE(*out, size))
        return ts_fail_memory(error);
    out->count = size;
    job.codes = (int8_t *)out->at;
    return ts_parallel(threads_of(job.features), job.slot_count / SLOTS_PER_TASK + 1, code_slots,
                       &job, error);
}

static bool write_tables(const ts_features *features, float per_unit, ts_model_draft *draft,
                         ts_error *error) {
    const ts_options *options = &features->job->info.options;
    coding subwords = {features,
                       ts_subword_parts,
                       features->first_subword,
                       (size_t)1 << features->subword_bits,
                       per_unit,
                       NULL};
    coding ngrams = {features,
                     ts_ngram_parts,
                     features->first_ngram,
                     (size_t)1 << features->ngram_bits,
                     per_unit,
                     NULL};
    return (!(options->subwords || options->base) ||
            write_table(subwords, &draft->sections[TS_SECTION_SUBWORDS], error)) &&
           (options->ngrams == 1 ||
            write_table(ngrams, &draft->sections[TS_SECTION_NGRAMS], error));
}

static float largest_hashed_weight(const ts_features *features) {
    float largest = 0;
    for (size_t feature = features->first_subword; feature < features->count; feature++)
        for (size_t o = 0; o < features->width; o++) {
            float size = fabsf(features->weights[feature * features->stride + o]);
            largest = size > largest ? size : largest;
        }
    return largest;
}

/* The phrases stand for what a base adds to the strongest n-grams. */
static bool find_unit(const sheet *sheets, size_t count, double *unit, ts_error *error) {
    double largest = fmax(1, largest_hashed_weight(sheets->features)), total = 0;
    for (const sheet *each = sheets; each < sheets + count; each++)
        for (size_t i = 0; i < weight_count(each); i++) {
            double size = fabsf(each->weights[i]);
            largest = size > largest ? size : largest;
            total += size;
        }
    *unit = largest / TS_LARGEST_WEIGHT;
    return (isfinite(total) && largest < 1e9) ||
           ts_fail(error, TS_ERROR_DATA, "training diverged; use a lower learning rate");
}

static bool write_numbers(const ts_features *features, double unit, ts_bytes *out) {
    double numbers[3 + TS_MAX_CLASSES] = {unit * features->target_spread, features->lowest_target,
                                          features->highest_target};
    for (size_t o = 0; o < features->width; o++)
        numbers[3 + o] = features->target_centre + features->bias[o] * features->target_spread;
    return ts_bytes_append(out, numbers, (3 + features->width) * sizeof *numbers);
}

bool ts_fold_weights(const ts_features *features, ts_model_draft *draft, ts_error *error) {
    enum { TOKENS, RATINGS, PHRASES, SHEETS };
    static const ts_section SECTIONS[] = {TS_SECTION_TOKENS, TS_SECTION_RATINGS,
                                          TS_SECTION_PHRASES};
    sheet sheets[SHEETS] = {
        {.features = features}, {.features = features, .of_ratings = true}, {.features = features}};
    double unit = 1;
    bool ok = fill_sheet(&sheets[TOKENS], error) && fill_sheet(&sheets[RATINGS], error) &&
              fill_phrases(&sheets[PHRASES], error) && find_unit(sheets, SHEETS, &unit, error) &&
              write_tables(features, (float)(1 / unit), draft, error) &&
              (write_numbers(features, unit, &draft->sections[TS_SECTION_NUMBERS]) ||
               ts_fail_memory(error));
    for (size_t i = 0; i < SHEETS; i++) {
        ok = ok && (write_sheet(&sheets[i], (float)(1 / unit), &draft->sections[SECTIONS[i]]) ||
                    ts_fail_memory(error));
        ts_token_list_free(&sheets[i].keys);
        free(sheets[i].weights);
    }
    return ok;
}
