#include "report/evaluation_parts.h"

#include "report/description.h"
#include "support/text.h"

const ts_metrics *leading_metrics(const ts_report *report) {
    return report->validation.rows ? &report->validation : &report->train;
}

const char *leading_rows(const ts_report *report) {
    return report->validation.rows ? "validation" : "training";
}

static void add_loss_row(table *grid, const char *name, const ts_metrics *metrics, bool scores) {
    if (metrics->rows)
        ADD_CELLS(grid, name, as_count(metrics->rows).text, as_decimal(metrics->loss).text,
                  (scores ? as_decimal(metrics->pearson) : as_percent(metrics->error)).text);
}

table loss_table(const ts_report *report) {
    bool scores = !report->class_count;
    table grid = {0};
    ADD_CELLS(&grid, "", "rows", "loss", scores ? "Pearson r" : "error");
    end_row(&grid);
    add_loss_row(&grid, scores ? "training (J_train)" : "training", &report->train, scores);
    add_loss_row(&grid, scores ? "validation (J_test)" : "validation", &report->validation, scores);
    return grid;
}

static void add_class_name(table *grid, const ts_report *report, size_t index) {
    ADD_CELLS(grid, report->class_names[index]);
    colour_last_cell(grid, class_tone(report->class_names[index], index), 0);
}

table class_table(const ts_report *report) {
    const ts_metrics *metrics = leading_metrics(report);
    table grid = {0};
    ADD_CELLS(&grid, "class", "rows", "precision", "recall", "F1");
    end_row(&grid);
    for (size_t i = 0; i < report->class_count; i++) {
        const ts_class_metrics *one = &metrics->classes[i];
        add_class_name(&grid, report, i);
        ADD_CELLS(&grid, as_count(one->rows).text, as_percent(one->precision).text,
                  as_percent(one->recall).text, as_percent(one->f1).text);
    }
    ADD_CELLS(&grid, "macro average", "", as_percent(metrics->macro_precision).text,
              as_percent(metrics->macro_recall).text, as_percent(metrics->macro_f1).text);
    return grid;
}

table confusion_table(const ts_report *report) {
    const ts_metrics *metrics = leading_metrics(report);
    table grid = {0};
    ADD_CELLS(&grid, "actual \\ predicted");
    add_strings(&grid, report->class_names, report->class_count);
    end_row(&grid);
    for (size_t actual = 0; actual < report->class_count; actual++) {
        add_class_name(&grid, report, actual);
        for (size_t predicted = 0; predicted < report->class_count; predicted++) {
            size_t rows = metrics->confusion[actual][predicted];
            ADD_CELLS(&grid, as_count(rows).text);
            if (rows)
                colour_last_cell(&grid, actual == predicted ? &tone_training : &tone_validation,
                                 (double)rows / (double)metrics->classes[actual].rows);
        }
    }
    return grid;
}

/* Accuracy and macro-F1, or Pearson r, then the loss. */
static void add_fold_figures(table *grid, const ts_report *report, double accuracy, double macro_f1,
                             double pearson, double loss) {
    if (report->class_count)
        ADD_CELLS(grid, as_percent(accuracy).text, as_percent(macro_f1).text);
    else
        ADD_CELLS(grid, as_decimal(pearson).text);
    ADD_CELLS(grid, as_decimal(loss).text);
}

table fold_table(const ts_report *report) {
    table grid = {0};
    if (report->class_count)
        ADD_CELLS(&grid, "fold", "accuracy", "macro-F1", "loss");
    else
        ADD_CELLS(&grid, "fold", "Pearson r", "loss");
    end_row(&grid);
    for (size_t i = 0; i < report->fold_count; i++) {
        const ts_trial *fold = &report->folds[i];
        ADD_CELLS(&grid, as_count(i + 1).text);
        add_fold_figures(&grid, report, 1 - fold->error, fold->macro_f1, fold->pearson, fold->loss);
    }
    ADD_CELLS(&grid, "mean");
    add_fold_figures(&grid, report, report->fold_accuracy.mean, report->fold_macro_f1.mean,
                     report->fold_pearson.mean, report->fold_loss.mean);
    ADD_CELLS(&grid, "standard deviation");
    add_fold_figures(&grid, report, report->fold_accuracy.deviation,
                     report->fold_macro_f1.deviation, report->fold_pearson.deviation,
                     report->fold_loss.deviation);
    return grid;
}

table degree_table(const evaluation *result) {
    const ts_report *report = result->report;
    int chosen = ts_model_describe(result->model)->options.degree;
    table grid = {0};
    ADD_CELLS(&grid, "degree", "fitting loss", "held-out loss",
              report->class_count ? "held-out error" : "held-out r", "");
    end_row(&grid);
    for (size_t i = 0; i < report->degree_count; i++) {
        const ts_trial *trial = &report->degrees[i];
        ADD_CELLS(
            &grid, as_count((size_t)trial->degree).text, as_decimal(trial->training_loss).text,
            as_decimal(trial->loss).text,
            (report->class_count ? as_percent(trial->error) : as_decimal(trial->pearson)).text,
            trial->degree == chosen ? "chosen" : "");
    }
    return grid;
}

const char *target_name(const ts_report *report, double target, figure *storage) {
    *storage = as_decimal(target);
    return report->class_count ? report->class_names[(size_t)target] : storage->text;
}

static void put_giveaways(document *out, const ts_report *report) {
    bool one = report->giveaway_count == 1;
    put(out, "Warning: ");
    for (size_t i = 0; i < report->giveaway_count; i++) {
        put(out, "%s\"", i ? " and " : "");
        put_plain(out, ts_text_of(report->giveaways[i]));
        put(out, "\"");
    }
    put(out,
        " %s the label away: a rule on %s alone gets %s of the training rows right, so expect "
        "less on other tweets.\n",
        one ? "gives" : "give", one ? "that token" : "those tokens",
        as_percent(report->giveaway_accuracy).text);
}

static const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

static void put_repeats(document *out, const ts_report *report) {
    if (report->duplicate_rows) {
        put(out, "Duplicates: %s row%s with the text of an earlier row",
            as_count(report->duplicate_rows).text, plural(report->duplicate_rows));
        if (report->conflicting_rows)
            put(out, ", %s with a conflicting label", as_count(report->conflicting_rows).text);
        put(out, ".\n");
    }
    if (report->overlapping_rows)
        put(out,
            "Overlap: %s validation text%s also in the training rows, which flatters the "
            "result.\n",
            as_count(report->overlapping_rows).text,
            report->overlapping_rows == 1 ? " is" : "s are");
}

void put_findings(document *out, const evaluation *result) {
    const ts_report *report = result->report;
    const ts_model_info *info = ts_model_describe(result->model);
    if (!report->validation.rows)
        put(out, "No rows were held out: these figures do not show how the model does on new "
                 "tweets.\n");
    if (report->classes_left_out)
        put(out, "The model chose between positive and negative only: neutral was left out%s.\n",
            report->train.rows ? ", in the training figures too" : "");
    if (report->neutral_rows_skipped)
        put(out, "Skipped %s neutral row%s.\n", as_count(report->neutral_rows_skipped).text,
            plural(report->neutral_rows_skipped));
    if (report->giveaway_count)
        put_giveaways(out, report);
    if (report->overfitted)
        put(out,
            "Overfitting: the loss is %s in training but %s in validation; more rows would help.\n",
            as_decimal(report->train.loss).text, as_decimal(report->validation.loss).text);
    put_repeats(out, report);
    if (info->base_corpus_count) {
        put(out, "The base model learned from ");
        put_names(out, info->base_corpora, info->base_corpus_count);
        put(out, "; validation tweets that it has seen inflate the result.\n");
    }
}
