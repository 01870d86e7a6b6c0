#include "validate/report.h"

#include "model/frequency.h"
#include "model/scoring.h"
#include "preprocess/frequencies.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/sort.h"
#include "validate/giveaways.h"
#include "validate/metrics.h"

#include <math.h>
#include <stdio.h>

enum { MOST_POINTS = 1000 };

/* Even the best-tuned n-gram model does ten points better on its own rows, so the bar is high. */
static const double OVERFIT_ACCURACY_GAP = 0.2, OVERFIT_LOSS_RATIO = 4;

static bool list_mistakes(ts_report_store *store, const ts_dataset *dataset, ts_rows rows,
                          const ts_outcome *outcomes) {
    ts_ranked *ranked = TS_NEW(ts_ranked, rows.count);
    size_t count = 0;
    for (size_t i = rows.count; ranked && i-- > 0;) {
        double actual = dataset->targets.at[rows.at[i]], value = outcomes[i].value;
        if (actual != (dataset->class_count ? outcomes[i].label : value))
            ranked[count++] = (ts_ranked){dataset->class_count ? value : fabs(value - actual), i};
    }
    bool ok = ranked && ts_sort_ascending(ranked, count) && TS_RESERVE(store->mistakes, count);
    while (ok && count-- > 0) {
        size_t i = ranked[count].payload;
        store->mistakes.at[store->mistakes.count++] = (ts_mistake){
            rows.at[i], dataset->targets.at[rows.at[i]],
            dataset->class_count ? outcomes[i].label : outcomes[i].value, ranked[count].key};
    }
    free(ranked);
    return ok;
}

static bool measure_side(ts_report_store *store, const ts_judge *judge, ts_rows rows,
                         ts_metrics *metrics, ts_error *error) {
    ts_outcome *outcomes = ts_judge_rows(judge, rows, error);
    if (!outcomes)
        return false;
    ts_measure(judge->dataset, rows, outcomes, metrics);
    bool ok = true;
    if (metrics == &store->report.validation)
        ok =
            list_mistakes(store, judge->dataset, rows, outcomes) &&
            (!judge->rule.two_way || ts_measure_auc(judge->dataset, rows, outcomes, &metrics->auc));
    ts_table_free(outcomes);
    return ok || ts_fail_memory(error);
}

static bool count_copies(ts_report *report, const ts_dataset *dataset, ts_split rows) {
    bool *in_training = TS_NEW(bool, ts_row_count(dataset));
    if (!in_training)
        return false;
    for (size_t i = 0; i < rows.kept.count; i++)
        in_training[dataset->originals[rows.kept.at[i]]] = true;
    for (size_t i = 0; i < rows.held.count; i++)
        report->overlapping_rows += in_training[dataset->originals[rows.held.at[i]]];
    free(in_training);

    for (size_t row = 0; row < ts_row_count(dataset); row++) {
        size_t original = dataset->originals[row];
        report->duplicate_rows += original != row;
        report->conflicting_rows += dataset->targets.at[original] != dataset->targets.at[row];
    }
    return true;
}

static bool name_giveaways(ts_report_store *store, const ts_dataset *dataset, ts_rows rows) {
    ts_giveaways found;
    if (!ts_find_giveaways(dataset, rows, &found))
        return false;
    store->report.giveaway_count = found.count;
    store->report.giveaway_accuracy = found.accuracy;
    for (size_t i = 0; i < found.count; i++) {
        ts_text token = ts_token_text(&dataset->vocabulary.list, found.ids[i]);
        store->report.giveaways[i] = memcpy(store->giveaways[i], token.data, token.length);
    }
    return true;
}

static bool sample_points(ts_report_store *store, const ts_judge *judge, ts_rows rows) {
    if (judge->model->info.sum_count != 2)
        return true;
    const ts_dataset *dataset = judge->dataset;
    ts_frequencies columns = ts_frequency_columns(dataset, rows);
    uint32_t chosen[MOST_POINTS];
    ts_rows sample = ts_sample_rows(rows, MOST_POINTS, chosen);
    uint32_t *items =
        TS_NEW(uint32_t, ts_longest_row(dataset, sample) * ts_item_words(judge->model));
    bool ok = items != NULL;
    for (size_t i = 0; ok && i < sample.count; i++) {
        double sums[2];
        size_t word_count = ts_gather_items(judge, ts_row_at(dataset, chosen[i]), items);
        ts_frequency_sums(judge->model, items, word_count, sums);
        ok = TS_PUSH(store->points,
                     (ts_point){sums[0], sums[1], ts_column_of(&columns, dataset, chosen[i]) == 0});
    }
    free(items);
    return ok;
}

static bool is_overfitted(const ts_report *report) {
    const ts_metrics *train = &report->train, *validation = &report->validation;
    bool loss_soars = validation->loss > OVERFIT_LOSS_RATIO * train->loss;
    if (report->class_count == 0)
        return loss_soars;
    bool is_suspect = loss_soars || validation->accuracy <= validation->baseline;
    return train->accuracy > validation->accuracy_high &&
           train->accuracy - validation->accuracy > OVERFIT_ACCURACY_GAP / (is_suspect ? 2 : 1);
}

static ts_spread spread_of(const ts_trials *trials, size_t field) {
    double n = (double)trials->count, sum = 0, squares = 0;
    for (size_t i = 0; i < trials->count; i++) {
        double value = *(const double *)((const char *)&trials->at[i] + field);
        sum += value;
        squares += value * value;
    }
    double variance = (squares - sum * sum / n) / (n - 1);
    return (ts_spread){sum / n, variance < 0 ? 0 : sqrt(variance)};
}

static void point_at_store(ts_report_store *store, const ts_dataset *dataset) {
    ts_report *report = &store->report;
    for (size_t k = 0; k < dataset->class_count; k++) {
        snprintf(store->names[k], sizeof store->names[k], "%s", dataset->class_names[k]);
        store->class_names[k] = store->names[k];
    }
    report->class_count = dataset->class_count;
    report->class_names = store->class_names;
    report->mistake_count = store->mistakes.count, report->mistakes = store->mistakes.at;
    report->point_count = store->points.count, report->points = store->points.at;
    report->fold_count = store->folds.count, report->folds = store->folds.at;
    report->degree_count = store->degrees.count, report->degrees = store->degrees.at;
    report->curve_count = store->curve.count, report->curve = store->curve.at;
    report->step_count = store->costs.count, report->costs = store->costs.at;
}

bool ts_fill_report(ts_report_store *store, const ts_judge *judge, ts_split rows, ts_error *error) {
    ts_report *report = &store->report;
    if (!measure_side(store, judge, rows.kept, &report->train, error) ||
        !measure_side(store, judge, rows.held, &report->validation, error))
        return false;
    if (!count_copies(report, judge->dataset, rows) || !sample_points(store, judge, rows.kept) ||
        !name_giveaways(store, judge->dataset, rows.kept.count ? rows.kept : rows.held))
        return ts_fail_memory(error);
    point_at_store(store, judge->dataset);
    report->threshold = judge->rule.two_way ? judge->rule.threshold : NAN;
    report->classes_left_out = judge->dataset->class_count < judge->model->info.class_count;
    report->overfitted = is_overfitted(report);
    report->fold_accuracy = spread_of(&store->folds, offsetof(ts_trial, error));
    report->fold_accuracy.mean = 1 - report->fold_accuracy.mean;
    report->fold_macro_f1 = spread_of(&store->folds, offsetof(ts_trial, macro_f1));
    report->fold_loss = spread_of(&store->folds, offsetof(ts_trial, loss));
    report->fold_pearson = spread_of(&store->folds, offsetof(ts_trial, pearson));
    return true;
}

void ts_report_free(ts_report *report) {
    ts_report_store *store = (ts_report_store *)report;
    if (!store)
        return;
    free(store->mistakes.at);
    free(store->points.at);
    free(store->folds.at);
    free(store->degrees.at);
    free(store->curve.at);
    free(store->costs.at);
    free(store);
}
