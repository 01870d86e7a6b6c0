#include "report/description.h"
#include "report/evaluation.h"
#include "report/json.h"

static void json_classes(document *out, const ts_report *report, const ts_metrics *metrics) {
    json_open(out, "classes", '{');
    for (size_t i = 0; i < report->class_count; i++) {
        json_open(out, report->class_names[i], '{');
        json_count(out, "rows", metrics->classes[i].rows);
        json_number(out, "precision", metrics->classes[i].precision);
        json_number(out, "recall", metrics->classes[i].recall);
        json_number(out, "f1", metrics->classes[i].f1);
        json_close(out, '}');
    }
    json_close(out, '}');

    json_open(out, "confusion", '[');
    for (size_t actual = 0; actual < report->class_count; actual++) {
        json_open(out, NULL, '[');
        for (size_t predicted = 0; predicted < report->class_count; predicted++)
            json_count(out, NULL, metrics->confusion[actual][predicted]);
        json_close(out, ']');
    }
    json_close(out, ']');
}

static void json_calibration(document *out, const ts_metrics *metrics) {
    json_number(out, "calibration_error", metrics->calibration_error);
    json_open(out, "calibration", '[');
    for (size_t i = 0; i < TS_CALIBRATION_BINS; i++) {
        const ts_calibration_bin *bin = &metrics->calibration[i];
        if (!bin->rows)
            continue;
        json_open(out, NULL, '{');
        json_count(out, "rows", bin->rows);
        json_number(out, "confidence", bin->confidence);
        json_number(out, "accuracy", bin->accuracy);
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void json_metrics(document *out, const char *key, const ts_report *report,
                         const ts_metrics *metrics) {
    json_open(out, key, '{');
    json_count(out, "rows", metrics->rows);
    json_number(out, "loss", metrics->loss);
    if (report->class_count) {
        json_number(out, "accuracy", metrics->accuracy);
        json_number(out, "error", metrics->error);
        json_numbers(out, "accuracy_interval",
                     (double[]){metrics->accuracy_low, metrics->accuracy_high}, 2);
        json_number(out, "baseline", metrics->baseline);
        json_number(out, "macro_precision", metrics->macro_precision);
        json_number(out, "macro_recall", metrics->macro_recall);
        json_number(out, "macro_f1", metrics->macro_f1);
        json_number(out, "auc", metrics->auc);
        json_classes(out, report, metrics);
        json_calibration(out, metrics);
    } else {
        json_number(out, "pearson", metrics->pearson);
    }
    json_close(out, '}');
}

static void json_trials(document *out, const char *key, const ts_report *report,
                        const ts_trial *trials, size_t count) {
    if (!count)
        return;
    json_open(out, key, '[');
    for (const ts_trial *trial = trials; trial < trials + count; trial++) {
        json_open(out, NULL, '{');
        json_count(out, "training_rows", trial->training_rows);
        if (trials == report->degrees)
            json_number(out, "degree", trial->degree);
        json_number(out, "training_loss", trial->training_loss);
        json_number(out, "loss", trial->loss);
        if (report->class_count) {
            json_number(out, "training_error", trial->training_error);
            json_number(out, "error", trial->error);
            json_number(out, "accuracy", 1 - trial->error);
            json_number(out, "macro_f1", trial->macro_f1);
        } else {
            json_number(out, "pearson", trial->pearson);
        }
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void json_spread(document *out, const char *key, ts_spread spread) {
    json_open(out, key, '{');
    json_number(out, "mean", spread.mean);
    json_number(out, "deviation", spread.deviation);
    json_close(out, '}');
}

static void json_folds(document *out, const ts_report *report) {
    json_open(out, "cross_validation", '{');
    if (report->class_count) {
        json_spread(out, "accuracy", report->fold_accuracy);
        json_spread(out, "macro_f1", report->fold_macro_f1);
    } else {
        json_spread(out, "pearson", report->fold_pearson);
    }
    json_spread(out, "loss", report->fold_loss);
    json_trials(out, "folds", report, report->folds, report->fold_count);
    json_close(out, '}');
}

static void json_findings(document *out, const evaluation *result) {
    const ts_report *report = result->report;
    json_open(out, "skipped", '{');
    json_count(out, "without_text", result->without_text);
    json_count(out, "without_label", result->without_label);
    json_count(out, "dropped", result->dropped);
    json_count(out, "bad", result->bad);
    json_count(out, "neutral", report->neutral_rows_skipped);
    json_close(out, '}');
    json_switch(out, "classes_left_out", report->classes_left_out);
    json_count(out, "duplicate_rows", report->duplicate_rows);
    json_count(out, "conflicting_rows", report->conflicting_rows);
}

static void json_training(document *out, const ts_report *report, const ts_model_info *info) {
    json_count(out, "overlapping_rows", report->overlapping_rows);
    json_switch(out, "overfitted", report->overfitted);
    json_strings(out, "giveaways", report->giveaways, report->giveaway_count);
    if (report->giveaway_count)
        json_number(out, "giveaway_accuracy", report->giveaway_accuracy);
    json_theta(out, info);
    if (info->theta)
        json_number(out, "degree", info->options.degree);
    json_trials(out, "degrees", report, report->degrees, report->degree_count);
    if (report->fold_count)
        json_folds(out, report);
    json_trials(out, "learning_curve", report, report->curve, report->curve_count);
    json_numbers(out, "costs", report->costs, report->step_count);
}

void put_evaluation_json(document *out, const evaluation *result) {
    const ts_report *report = result->report;
    const ts_model_info *info = ts_model_describe(result->model);
    json_open(out, NULL, '{');
    json_strings(out, "classes", report->class_names, report->class_count);
    if (report->class_count == 2) {
        json_string(out, "positive_class", report->class_names[1]);
        json_number(out, "threshold", report->threshold);
    }
    if (report->train.rows)
        json_metrics(out, "train", report, &report->train);
    json_metrics(out, "validation", report, &report->validation);
    json_strings(out, "corpora", info->corpora, info->corpus_count);
    json_strings(out, "base_corpora", info->base_corpora, info->base_corpus_count);
    json_findings(out, result);
    if (report->train.rows)
        json_training(out, report, info);
    json_close(out, '}');
    put(out, "\n");
}
