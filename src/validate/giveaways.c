#include "validate/giveaways.h"

#include <math.h>

enum { FEWEST_ROWS = 20, MOST_ROWS = 10000 };

static const double LEAST_PURITY = 0.95, LEAST_COVERAGE = 0.1, LEAST_ACCURACY = 0.9;

typedef struct {
    uint32_t id, rows, right;
} candidate;

static uint32_t largest(const uint32_t *counts, size_t count) {
    uint32_t most = 0;
    for (size_t k = 0; k < count; k++)
        most = TS_MAX(most, counts[k]);
    return most;
}

/* The token that labels the most rows, nearly all of them rightly. */
static bool find_best_token(const ts_dataset *dataset, ts_rows rows, candidate *best) {
    enum { LATEST_ROW, ROWS, BY_CLASS };
    size_t width = BY_CLASS + dataset->class_count;
    uint32_t *tallies = TS_NEW(uint32_t, ts_vocabulary_size(&dataset->vocabulary) * width);
    if (!tallies)
        return false;
    for (size_t i = 0; i < rows.count; i++) {
        ts_row row = ts_row_at(dataset, rows.at[i]);
        for (size_t t = 0; t < row.count; t++) {
            uint32_t *tally = tallies + ts_id_of(row.entries[t]) * width;
            bool is_repeat = tally[LATEST_ROW] == i + 1;
            tally[LATEST_ROW] = (uint32_t)i + 1;
            tally[ROWS] += !is_repeat;
            tally[BY_CLASS + ts_class_of(dataset, rows.at[i])] += !is_repeat;
        }
    }
    *best = (candidate){0};
    for (size_t i = 0; i < rows.count; i++) {
        ts_row row = ts_row_at(dataset, rows.at[i]);
        for (size_t t = 0; t < row.count; t++) {
            const uint32_t *tally = tallies + ts_id_of(row.entries[t]) * width;
            uint32_t right = largest(tally + BY_CLASS, dataset->class_count);
            if (right > best->right && right >= LEAST_PURITY * tally[ROWS])
                *best = (candidate){ts_id_of(row.entries[t]), tally[ROWS], right};
        }
    }
    free(tallies);
    return true;
}

static void drop_rows_with(const ts_dataset *dataset, uint32_t id, ts_rows *rows) {
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++) {
        ts_row row = ts_row_at(dataset, rows->at[i]);
        bool has_token = false;
        for (size_t t = 0; t < row.count; t++)
            has_token |= ts_id_of(row.entries[t]) == id;
        if (!has_token)
            rows->at[kept++] = rows->at[i];
    }
    rows->count = kept;
}

static double rows_of_commonest_class(const ts_dataset *dataset, ts_rows rows) {
    uint32_t sizes[TS_MAX_CLASSES] = {0};
    for (size_t i = 0; i < rows.count; i++)
        sizes[ts_class_of(dataset, rows.at[i])]++;
    return largest(sizes, dataset->class_count);
}

/* The rule: the first token that a row has gives its label; other rows get their commonest. */
bool ts_find_giveaways(const ts_dataset *dataset, ts_rows rows, ts_giveaways *found) {
    *found = (ts_giveaways){.accuracy = NAN};
    if (dataset->class_count == 0 || rows.count < FEWEST_ROWS)
        return true;
    uint32_t sample[MOST_ROWS];
    ts_rows left = ts_sample_rows(rows, MOST_ROWS, sample);
    double size = (double)left.count, baseline = rows_of_commonest_class(dataset, left) / size;

    ts_giveaways rule = {0};
    double right = 0;
    while (rule.count < TS_MAX_GIVEAWAYS) {
        candidate best;
        if (!find_best_token(dataset, left, &best))
            return false;
        if (best.rows < LEAST_COVERAGE * size)
            break;
        rule.ids[rule.count++] = best.id;
        right += best.right;
        drop_rows_with(dataset, best.id, &left);
    }
    rule.accuracy = (right + rows_of_commonest_class(dataset, left)) / size;
    if (rule.count && rule.accuracy >= LEAST_ACCURACY && 1 - rule.accuracy <= (1 - baseline) / 4)
        *found = rule;
    return true;
}
