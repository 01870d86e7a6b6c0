#include "train/lanes.h"

#include "preprocess/ngrams.h"
#include "support/memory.h"
#include "support/knob.h"

#include <math.h>

/* A header, whose feature is the number of parts, and then the parts. */
static bool remember_common_terms(ts_lane *lane) {
    const ts_features *features = lane->features;
    size_t term_count = ts_term_count(features->job->dataset);
    lane->known_at = ts_table_new(term_count, sizeof *lane->known_at);
    if (!lane->known_at || !TS_PUSH(lane->known_parts, (ts_part){0}))
        return false;
    for (uint32_t term = 0; term < term_count; term++) {
        if (ts_token_frequency(&features->frequencies, term / 2) < features->common_token_frequency)
            continue;
        if (!TS_RESERVE(lane->known_parts, 1 + TS_MOST_PARTS))
            return false;
        ts_part *header = lane->known_parts.at + lane->known_parts.count;
        header->feature = (uint32_t)ts_term_parts(features, term, header + 1);
        lane->known_at[term] = (uint32_t)lane->known_parts.count;
        lane->known_parts.count += 1 + header->feature;
    }
    return true;
}

bool ts_lane_init(ts_lane *lane, const ts_features *features, ts_lane_kind kind) {
    *lane = (ts_lane){.features = features, .kind = kind};
    return kind != TS_TOKEN_LANE || remember_common_terms(lane);
}

static bool load_tokens(ts_lane *lane, ts_row row) {
    uint32_t scope = 0;
    for (size_t t = 0; t < row.count; t++) {
        if (!TS_RESERVE(lane->parts, TS_MOST_PARTS))
            return false;
        ts_part *parts = lane->parts.at + lane->parts.count;
        uint32_t term = ts_next_term(&scope, row.entries[t]);
        const ts_part *known = lane->known_parts.at + lane->known_at[term];
        if (known == lane->known_parts.at) {
            lane->parts.count += ts_term_parts(lane->features, term, parts);
            continue;
        }
        for (size_t i = 0; i < known->feature; i++)
            parts[i] = known[1 + i];
        lane->parts.count += known->feature;
    }
    return true;
}

static bool load_ngrams(ts_lane *lane, ts_row row) {
    size_t most = ts_most_ngrams(row.count);
    if (!TS_RESERVE(lane->keys, row.count) || !TS_RESERVE(lane->slots, most) ||
        !TS_RESERVE(lane->parts, most))
        return false;
    size_t count = ts_row_ngrams(lane->features, row, lane->keys.at, lane->slots.at);
    ts_part *parts = lane->parts.at + lane->parts.count;
    for (size_t i = 0; i < count; i++)
        parts[i] = (ts_part){lane->features->first_ngram + lane->slots.at[i], i % 2 ? KNOB(tri, 1) : KNOB(bi, 1)};
    lane->parts.count += count;
    return true;
}

bool ts_lane_load(ts_lane *lane, const uint32_t *rows, size_t count, size_t ahead) {
    const ts_features *features = lane->features;
    const ts_dataset *dataset = features->job->dataset;
    lane->row_count = count;
    lane->parts.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 16 < count + ahead) {
            __builtin_prefetch(&dataset->starts.at[rows[i + 16]]);
            __builtin_prefetch(&dataset->targets.at[rows[i + 16]]);
            const ts_entry *entries = ts_row_at(dataset, rows[i + 8]).entries;
            __builtin_prefetch(entries);
            __builtin_prefetch(entries + 16);
        }
        ts_row row = ts_row_at(dataset, rows[i]);
        size_t first = lane->parts.count;
        if (!(lane->kind == TS_TOKEN_LANE ? load_tokens(lane, row) : load_ngrams(lane, row)))
            return false;
        for (size_t at = first; at < lane->parts.count; at++)
            __builtin_prefetch(features->weights + lane->parts.at[at].feature * features->stride, 1);
        lane->ends[i] = lane->parts.count;
        lane->examples[i] = ts_example_of(features, rows[i]);
    }
    return true;
}

TS_SPECIALISED void predict(const ts_lane *lane, size_t width, float *sums) {
    const float *weights = lane->features->weights;
    const ts_part *part = lane->parts.at;
    for (size_t row = 0; row < lane->row_count; row++) {
        float totals[TS_MAX_CLASSES];
        for (size_t o = 0; o < width; o++)
            totals[o] = 0;
        for (; part < lane->parts.at + lane->ends[row]; part++)
            for (size_t o = 0; o < width; o++)
                totals[o] += part->value * weights[part->feature * (width + 1) + o];
        memcpy(sums + row * width, totals, width * sizeof *sums);
    }
}

void ts_lane_predict(const ts_lane *lane, float *sums) {
    size_t width = lane->features->width;
    if (width == 1)
        predict(lane, 1, sums);
    else
        predict(lane, width, sums);
}

TS_SPECIALISED void update(const ts_lane *lane, size_t width, const float *gradients,
                           float learning_rate, float penalty) {
    float *all_weights = lane->features->weights, per_rate = 1 / learning_rate;
    const ts_part *part = lane->parts.at;
    float mode = KNOB(mode, 0), lin = KNOB(lin, 0);
    if (lane->kind == TS_TOKEN_LANE) per_rate /= KNOB(tokrate, 1), penalty *= KNOB(tokpen, 1);
    for (size_t row = 0; row < lane->row_count; row++, gradients += width) {
        float square = 0;
        for (size_t o = 0; o < width; o++)
            square += gradients[o] * gradients[o];
        if (mode) { float s = lane->examples[row].scale, g = fabsf(gradients[0]) / s; square = g * (1 - g) * s * s; }
        for (; part < lane->parts.at + lane->ends[row]; part++) {
            float *weights = all_weights + part->feature * (width + 1), value = part->value;
            float history = weights[width] += square * value * value;
            float step = value / (penalty + sqrtf(history) * per_rate + lin * history);
            for (size_t o = 0; o < width; o++)
                weights[o] -= step * gradients[o];
        }
    }
}

void ts_lane_update(const ts_lane *lane, const float *gradients, float learning_rate, float penalty) {
    size_t width = lane->features->width;
    if (width == 1)
        update(lane, 1, gradients, learning_rate, penalty);
    else
        update(lane, width, gradients, learning_rate, penalty);
}

void ts_lane_free(ts_lane *lane) {
    free(lane->parts.at);
    free(lane->keys.at);
    free(lane->slots.at);
    free(lane->known_parts.at);
    ts_table_free(lane->known_at);
}
