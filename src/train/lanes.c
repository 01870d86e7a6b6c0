#include "train/lanes.h"

#include "preprocess/ngrams.h"
#include "support/memory.h"
#include "support/width.h"

/* The values of known_at that are no place in known_parts. */
enum { NOT_KNOWN, ONLY_ITSELF, FIRST_PLACE };
enum { PARTS_PER_LINE = 64 / sizeof(ts_part), LINES_OF_A_WORD = 5 };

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
        if (!TS_RESERVE(lane->known_parts, TS_MOST_PARTS))
            return false;
        ts_part *parts = lane->known_parts.at + lane->known_parts.count;
        size_t count = ts_term_parts(features, term, parts);
        parts[0].feature = (uint32_t)count - 1; /* its own part becomes the header */
        lane->known_at[term] = count == 1 ? ONLY_ITSELF : (uint32_t)lane->known_parts.count;
        lane->known_parts.count += count == 1 ? 0 : count;
    }
    return true;
}

bool ts_lane_init(ts_lane *lane, const ts_features *features, ts_lane_kind kind) {
    *lane = (ts_lane){.features = features, .kind = kind};
    return kind != TS_TOKEN_LANE || remember_terms(lane);
}

/* Most terms are their own feature and nothing more. The others are set aside, without a branch. */
static bool list_terms(ts_lane *lane, ts_row row) {
    if (!TS_RESERVE(lane->terms, row.count) || !TS_RESERVE(lane->others, row.count))
        return false;
    uint32_t *terms = lane->terms.at + lane->terms.count, scope = 0;
    uint32_t *other = lane->others.at + lane->others.count;
    const uint32_t *known_at = lane->known_at;
    for (size_t t = 0; t < row.count; t++) {
        uint32_t term = terms[t] = *other = ts_next_term(&scope, row.entries[t]);
        other += known_at[term] != ONLY_ITSELF;
    }
    lane->terms.count += row.count;
    lane->others.count = (size_t)(other - lane->others.at);
    return true;
}

/* Rare terms are far from the cache. Asked for together, they cost one wait instead of one each. */
TS_PREFETCHER void fetch_others(const ts_lane *lane) {
    const ts_token_list *tokens = &lane->features->job->dataset->vocabulary.list;
    const ts_frequencies *frequencies = &lane->features->frequencies;
    uint32_t unknown[8 * TS_BATCH_ROWS];
    size_t unknown_count = 0;
    for (size_t i = 0; i < TS_MIN(lane->others.count, TS_COUNT_OF(unknown)); i++) {
        uint32_t place = lane->known_at[unknown[unknown_count] = lane->others.at[i]];
        unknown_count += place == NOT_KNOWN;
        for (size_t line = 0; line < LINES_OF_A_WORD; line++)
            __builtin_prefetch(lane->known_parts.at + place + line * PARTS_PER_LINE);
    }
    for (size_t i = 0; i < unknown_count; i++) {
        __builtin_prefetch(frequencies->counts + unknown[i] * frequencies->column_count);
        __builtin_prefetch(ts_token_text(tokens, unknown[i] / 2).data);
    }
}

static bool add_shared_parts(const ts_lane *lane, uint32_t term, ts_batch *batch) {
    if (!TS_RESERVE(batch->parts, TS_MOST_PARTS))
        return false;
    ts_part *end = batch->parts.at + batch->parts.count;
    uint32_t place = lane->known_at[term];
    if (place == NOT_KNOWN) {
        size_t count = ts_term_parts(lane->features, term, end) - 1;
        end[0] = end[count]; /* in place of its own part, which the row has already */
        batch->parts.count += count;
    } else {
        const ts_part *header = lane->known_parts.at + place;
        memcpy(end, header + 1, header->feature * sizeof *end);
        batch->parts.count += header->feature;
    }
    return true;
}

static bool load_tokens(ts_lane *lane, const ts_row *rows, ts_batch *batch) {
    size_t row_count = batch->row_count, other_ends[TS_BATCH_ROWS];
    lane->terms.count = lane->others.count = 0;
    for (size_t i = 0; i < row_count; i++) {
        if (!list_terms(lane, rows[i]))
            return false;
        other_ends[i] = lane->others.count;
    }
    fetch_others(lane);

    const uint32_t *terms = lane->terms.at;
    for (size_t i = 0, other = 0; i < row_count; terms += rows[i++].count) {
        if (!TS_RESERVE(batch->parts, rows[i].count))
            return false;
        ts_part *parts = batch->parts.at + batch->parts.count;
        for (size_t t = 0; t < rows[i].count; t++)
            parts[t] = (ts_part){TS_FIRST_TOKEN_FEATURE + terms[t], 1};
        batch->parts.count += rows[i].count;
        for (; other < other_ends[i]; other++)
            if (!add_shared_parts(lane, lane->others.at[other], batch))
                return false;
        batch->ends[i] = batch->parts.count;
    }
    return true;
}

static bool load_ngrams(ts_lane *lane, const ts_row *rows, ts_batch *batch) {
    const ts_features *features = lane->features;
    for (size_t i = 0, row_count = batch->row_count; i < row_count; i++) {
        size_t most = ts_most_ngrams(rows[i].count, 1);
        if (!TS_RESERVE(lane->terms, most) || !TS_RESERVE(batch->parts, most))
            return false;
        size_t count = ts_row_ngrams(features, rows[i], lane->terms.at);
        ts_part *parts = batch->parts.at + batch->parts.count;
        uint32_t first_ngram = features->first_ngram;
        for (size_t n = 0; n < count; n++)
            parts[n] = (ts_part){first_ngram + lane->terms.at[n], 1};
        /* The update alone is too short to hide the wait for all of them. */
        for (size_t n = 0; n < count; n += 3)
            __builtin_prefetch(features->weights + parts[n].feature * features->stride, 1);
        batch->ends[i] = batch->parts.count += count;
    }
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
    ts_row loaded[TS_BATCH_ROWS];
    batch->row_count = TS_MIN(rows.count, TS_BATCH_ROWS);
    batch->parts.count = 0;
    for (size_t i = 0; i < batch->row_count; i++) {
        if (i + 3 * TS_BATCH_ROWS < rows.count)
            fetch_ahead(lane, rows.at + i);
        loaded[i] = ts_row_at(lane->features->job->dataset, rows.at[i]);
        batch->examples[i] = ts_example_of(lane->features, rows.at[i]);
    }
    return (lane->kind == TS_TOKEN_LANE ? load_tokens : load_ngrams)(lane, loaded, batch);
}

void ts_lane_free(ts_lane *lane) {
    free(lane->terms.at);
    free(lane->others.at);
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

/* N-grams are many and overlap, so a token's own weight needs less restraint than theirs. Least of
 * all for a handle or a number, which has no subwords or n-grams of its own to help it. */
static float share_of_penalty(const ts_features *features, size_t feature) {
    if (feature < TS_FIRST_TOKEN_FEATURE || feature >= features->first_subword)
        return 1;
    ts_text token = ts_token_text(&features->job->dataset->vocabulary.list,
                                  (feature - TS_FIRST_TOKEN_FEATURE) / 2);
    return ts_kind_of(token) <= TS_SYMBOL ? 0.5F : 0.125F;
}

void ts_start_weights(ts_features *features, size_t first, size_t end) {
    float penalty = (float)features->job->info.options.penalty + 1e-8F;
    for (size_t feature = first; feature < end; feature++)
        features->weights[feature * features->stride + features->width] =
            penalty * share_of_penalty(features, feature);
}

/* Beside a feature's weights lies its penalty plus the sum of its squared gradients, an estimate of
 * how sharply the cost curves along it. That makes each step a diagonal Newton step: the form of
 * AdaGrad for a strongly convex cost, without the square root. */
TS_SPECIALISED void update(const ts_features *features, const ts_batch *batch, size_t width,
                           const float *restrict gradients, const ts_batch *next) {
    const ts_options *options = &features->job->info.options;
    float *table = features->weights, rate = (float)options->learning_rate;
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
            float step = rate * value / history;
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
