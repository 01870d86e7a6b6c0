#include "train/lanes.h"

#include "preprocess/ngrams.h"
#include "support/memory.h"
#include "support/width.h"

/* The values of known_at that are no place in known_parts. */
enum { NOT_KNOWN, ONLY_ITSELF, FIRST_PLACE };

static bool remember_terms(ts_lane *lane) {
    const ts_features *features = lane->features;
    size_t term_count = ts_term_count(features->job->dataset);
    lane->known_at = ts_table_new(term_count, sizeof *lane->known_at);
    lane->known_parts.count = FIRST_PLACE;
    if (!lane->known_at)
        return false;
    for (uint32_t term = 0; term < term_count; term++) {
        if (ts_term_frequency(&features->frequencies, term) < 2 ||
            lane->known_parts.count > INT32_MAX)
            continue;
        if (!TS_RESERVE(lane->known_parts, 1 + TS_MOST_PARTS))
            return false;
        ts_part *header = lane->known_parts.at + lane->known_parts.count;
        size_t count = header->feature = (uint32_t)ts_term_parts(features, term, header + 1);
        lane->known_at[term] = count == 1 ? ONLY_ITSELF : (uint32_t)lane->known_parts.count;
        lane->known_parts.count += count == 1 ? 0 : 1 + count;
    }
    return true;
}

bool ts_lane_init(ts_lane *lane, const ts_features *features, ts_lane_kind kind) {
    *lane = (ts_lane){.features = features, .kind = kind};
    return kind != TS_TOKEN_LANE || remember_terms(lane);
}

/* Most terms are their own feature and nothing more. The others are set aside, without a branch. */
static bool load_tokens(ts_lane *lane, ts_row row, ts_batch *batch) {
    if (!TS_RESERVE(lane->scratch, row.count) || !TS_RESERVE(batch->parts, row.count))
        return false;
    ts_part *end = batch->parts.at + batch->parts.count;
    uint32_t *others = lane->scratch.at, scope = 0;
    size_t other_count = 0;
    for (size_t t = 0; t < row.count; t++) {
        uint32_t term = others[other_count] = ts_next_term(&scope, row.entries[t]);
        bool is_simple = lane->known_at[term] == ONLY_ITSELF;
        *end = (ts_part){TS_FIRST_TOKEN_FEATURE + term, 1};
        end += is_simple;
        other_count += !is_simple;
    }
    batch->parts.count += row.count - other_count;

    for (size_t i = 0; i < other_count; i++) {
        if (!TS_RESERVE(batch->parts, TS_MOST_PARTS))
            return false;
        end = batch->parts.at + batch->parts.count;
        uint32_t place = lane->known_at[others[i]];
        if (place == NOT_KNOWN) {
            batch->parts.count += ts_term_parts(lane->features, others[i], end);
        } else {
            const ts_part *header = lane->known_parts.at + place;
            memcpy(end, header + 1, header->feature * sizeof *end);
            batch->parts.count += header->feature;
        }
    }
    return true;
}

static bool load_ngrams(ts_lane *lane, ts_row row, ts_batch *batch) {
    size_t most = ts_most_ngrams(row.count);
    if (!TS_RESERVE(lane->scratch, most) || !TS_RESERVE(batch->parts, most))
        return false;
    size_t count = ts_row_ngrams(lane->features, row, lane->scratch.at);
    ts_part *parts = batch->parts.at + batch->parts.count;
    uint32_t first_ngram = lane->features->first_ngram;
    for (size_t i = 0; i < count; i++)
        parts[i] = (ts_part){first_ngram + lane->scratch.at[i], 1};
    /* The update alone is too short to hide the wait for all of them. */
    for (size_t i = 0; i < count; i += 3)
        __builtin_prefetch(lane->features->weights + parts[i].feature * lane->features->stride, 1);
    batch->parts.count += count;
    return true;
}

/* Each step of the way to a row's weights needs the step before, so each has its own lead. */
TS_PREFETCHER void fetch_ahead(const ts_lane *lane, const uint32_t *rows) {
    const ts_dataset *dataset = lane->features->job->dataset;
    __builtin_prefetch(&dataset->starts.at[rows[3 * TS_BATCH_ROWS]]);
    __builtin_prefetch(&dataset->targets.at[rows[3 * TS_BATCH_ROWS]]);
    ts_row row = ts_row_at(dataset, rows[2 * TS_BATCH_ROWS]);
    __builtin_prefetch(row.entries);
    __builtin_prefetch(row.entries + row.count);

    row = ts_row_at(dataset, rows[TS_BATCH_ROWS]);
    const uint32_t *by_token = lane->kind == TS_TOKEN_LANE ? lane->known_at : lane->features->keys;
    size_t stride = lane->kind == TS_TOKEN_LANE ? 2 : 1;
    for (size_t t = 0; t < row.count; t++)
        __builtin_prefetch(by_token + stride * ts_id_of(row.entries[t]));
}

bool ts_lane_load(ts_lane *lane, ts_rows rows, ts_batch *batch) {
    batch->row_count = TS_MIN(rows.count, TS_BATCH_ROWS);
    batch->parts.count = 0;
    for (size_t i = 0; i < batch->row_count; i++) {
        if (i + 3 * TS_BATCH_ROWS < rows.count)
            fetch_ahead(lane, rows.at + i);
        ts_row row = ts_row_at(lane->features->job->dataset, rows.at[i]);
        if (!(lane->kind == TS_TOKEN_LANE ? load_tokens : load_ngrams)(lane, row, batch))
            return false;
        batch->ends[i] = batch->parts.count;
        batch->examples[i] = ts_example_of(lane->features, rows.at[i]);
    }
    return true;
}

void ts_lane_free(ts_lane *lane) {
    free(lane->scratch.at);
    free(lane->known_parts.at);
    ts_table_free(lane->known_at);
}

TS_SPECIALISED void predict(const float *weights, const ts_batch *batch, size_t width,
                            float *sums) {
    for (size_t row = 0, at = 0; row < batch->row_count; row++) {
        float totals[TS_MAX_CLASSES];
        for (size_t o = 0; o < width; o++)
            totals[o] = 0;
        for (; at < batch->ends[row]; at++)
            for (size_t o = 0; o < width; o++)
                totals[o] += batch->parts.at[at].value *
                             weights[batch->parts.at[at].feature * (width + 1) + o];
        memcpy(sums + row * width, totals, width * sizeof *sums);
    }
}

void ts_batch_predict(const ts_features *features, const ts_batch *batch, float *sums) {
    TS_WITH_WIDTH(features->width, predict(features->weights, batch, width, sums));
}

/* Beside a feature's weights lies the sum of its squared gradients, which estimates how sharply the
 * loss curves along it. Adding the penalty's curvature makes each step a diagonal Newton step:
 * the form of AdaGrad for a strongly convex cost, without the square root. */
TS_SPECIALISED void update(const ts_features *features, const ts_batch *batch, size_t width,
                           const float *restrict gradients, const ts_batch *next) {
    const ts_options *options = &features->job->info.options;
    float *table = features->weights, rate = (float)options->learning_rate;
    float penalty = (float)options->penalty + 1e-9F;
    const ts_part *parts = batch->parts.at, *coming = next->parts.at;
    size_t at = 0, coming_count = next->parts.count;
    for (size_t row = 0; row < batch->row_count; row++, gradients += width) {
        float square = 0;
        for (size_t o = 0; o < width; o++)
            square += gradients[o] * gradients[o];
        for (size_t end = batch->ends[row]; at < end; at++) {
            if (at < coming_count)
                __builtin_prefetch(table + coming[at].feature * (width + 1), 1);
            float *weights = table + parts[at].feature * (width + 1), value = parts[at].value;
            float history = weights[width] += square * value * value;
            float step = rate * value / (penalty + history);
            for (size_t o = 0; o < width; o++)
                weights[o] -= step * gradients[o];
        }
    }
    for (; at < coming_count; at++)
        __builtin_prefetch(table + coming[at].feature * (width + 1), 1);
}

void ts_batch_update(const ts_features *features, const ts_batch *batch, const float *gradients,
                     const ts_batch *next) {
    TS_WITH_WIDTH(features->width, update(features, batch, width, gradients, next));
}
