#include "report/description.h"
#include "report/evaluation_parts.h"
#include "report/model_charts.h"
#include "report/page.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>

enum { WORDS_SHOWN = 12, MISTAKES_SHOWN = 15, MISTAKE_BYTES_SHOWN = 600 };

static void put_sources(document *out, const evaluation *result) {
    const ts_model_info *info = ts_model_describe(result->model);
    document line = {0};
    put(&line, "%s features, trained on %s rows", info->theta ? "Frequency" : "N-gram",
        as_count(info->training_rows).text);
    put(&line, "%s", info->corpus_count ? " of " : "");
    put_names(&line, info->corpora, info->corpus_count);
    if (result->report->validation.rows) {
        put(&line, "; validated on %s %s", as_count(result->report->validation.rows).text,
            result->validation_file_count ? "rows of " : "held-out rows");
        put_file_names(&line, result->validation_files, result->validation_file_count);
    }
    put_lines(out, &line, "", ".");
}

static void put_score_tiles(document *out, const ts_report *report) {
    put_tile(out, "Pearson r", as_decimal(leading_metrics(report)->pearson).text,
             "between predicted and actual scores");
    if (report->train.rows)
        put_tile(out, "J_train", as_decimal(report->train.loss).text,
                 "half the mean squared error");
    if (report->validation.rows)
        put_tile(out, "J_test", as_decimal(report->validation.loss).text,
                 "half the mean squared error");
}

static void put_class_tiles(document *out, const ts_report *report) {
    const ts_metrics *metrics = leading_metrics(report);
    char interval[128];
    snprintf(interval, sizeof interval, "95%% interval %s to %s",
             as_percent(metrics->accuracy_low).text, as_percent(metrics->accuracy_high).text);
    put_tile(out, report->validation.rows ? "Accuracy" : "Training accuracy",
             as_percent(metrics->accuracy).text, interval);
    put_tile(out, "Baseline", as_percent(metrics->baseline).text, "always the majority class");
    put_tile(out, "Macro-F1", as_percent(metrics->macro_f1).text, "every class counts equally");
    if (!isnan(metrics->auc))
        put_tile(out, "AUC", as_decimal(metrics->auc).text, "0.5 is chance, 1 is perfect");
    else
        put_tile(out, "Calibration error", as_percent(metrics->calibration_error).text,
                 "between confidence and accuracy");
}

static void put_findings_list(document *out, const evaluation *result) {
    document findings = {0};
    put_findings(&findings, result);
    bool any = findings.bytes.count > 0;
    put(out, "%s", any ? "<ul class=\"findings\">\n" : "");
    put_lines(out, &findings, "<li>", "</li>");
    put(out, "%s", any ? "</ul>\n" : "");
}

static void put_table(document *out, table grid) {
    put_html_table(out, &grid);
}

static void put_table_card(document *out, const char *css_class, const char *title,
                           const char *remark, table grid) {
    card_begin(out, css_class, title, remark);
    put_table(out, grid);
    card_end(out);
}

static void put_results(document *out, const ts_report *report) {
    card_begin(out, "", "Results", "The loss is the mean over the rows, without the penalty.");
    put_table(out, loss_table(report));
    if (report->class_count)
        put_table(out, class_table(report));
    card_end(out);
    if (report->class_count)
        put_table_card(out, report->class_count > 5 ? "matrix wide" : "matrix", "Confusion matrix",
                       "A row for each actual class, shaded by the share of that row.",
                       confusion_table(report));
}

static void put_word_list(document *out, const strongest_features *found, size_t side) {
    const ts_feature *features = found->sides[side].features;
    put(out, "<div class=\"%s\"><h3 class=\"keyed\">",
        class_tone(found->sides[side].name, side)->css_class);
    put_html(out, ts_text_of(found->sides[side].name));
    put(out, "</h3><ol>\n");
    for (size_t rank = 0; rank < found->sides[side].count; rank++) {
        document token = {0};
        put(out, "<li style=\"--share:%.0f%%\">",
            fmin(100, 100 * fabs(features[rank].weight / features[0].weight)));
        put_token(&token, features[rank].text, features[rank].negated);
        put_lines(out, &token, "<bdi>", "</bdi>");
        put(out, "<span>%#.3g</span></li>\n", features[rank].weight);
    }
    put(out, "</ol></div>\n");
}

static void put_strongest(document *out, const ts_model *model) {
    strongest_features found = find_strongest(out, model, WORDS_SHOWN);
    if (found.longest) {
        card_begin(out, found.side_count > 3 ? "wide" : "", "Strongest words and phrases",
                   "Their weights. " TS_NEGATED_MARK " marks a word after a negation.");
        put(out, "<div class=\"lists\">\n");
        for (size_t side = 0; side < found.side_count; side++)
            put_word_list(out, &found, side);
        put(out, "</div>\n");
        card_end(out);
    }
    free(found.all);
}

static void put_formula(document *out, const ts_report *report, const ts_model_info *info) {
    if (!info->theta)
        return;
    document lines = {0};
    put_terms(&lines, info);
    put_theta(&lines, info);
    if (report->class_count == 2)
        put_decision_rule(&lines, report->class_names, report->threshold);
    card_begin(out, "wide", "The model", "Each tweet becomes a vector x, and its score is x·θ.");
    put_lines(out, &lines, "<p class=\"formula\">", "</p>");
    card_end(out);
}

static void add_target(table *grid, const ts_report *report, double target) {
    figure score;
    const char *name = target_name(report, target, &score);
    ADD_CELLS(grid, name);
    if (report->class_count)
        colour_last_cell(grid, class_tone(name, (size_t)target), 0);
}

static void add_excerpt(table *grid, ts_text text) {
    size_t length = TS_MIN(text.length, (size_t)MISTAKE_BYTES_SHOWN);
    while (length && length < text.length && (text.data[length] & 0xc0) == 0x80)
        length--;
    document excerpt = {0};
    put_bytes(&excerpt, (ts_text){text.data, length});
    put(&excerpt, "%s", length < text.length ? "…" : "");
    add_cell(grid, document_text(&excerpt));
    document_release(&excerpt, &grid->text);
}

static table mistake_table(const evaluation *result) {
    const ts_report *report = result->report;
    table grid = {.word_columns = 1 << 1 | 1 << 3};
    ADD_CELLS(&grid, "actual", "predicted", report->class_count ? "confidence" : "error", "tweet");
    end_row(&grid);
    for (size_t i = 0; i < report->mistake_count && i < MISTAKES_SHOWN; i++) {
        const ts_mistake *mistake = &report->mistakes[i];
        add_target(&grid, report, mistake->actual);
        add_target(&grid, report, mistake->predicted);
        ADD_CELLS(&grid, (report->class_count ? as_percent : as_decimal)(mistake->confidence).text);
        add_excerpt(&grid, result->row_at(result->rows, mistake->row).text);
    }
    return grid;
}

void put_evaluation_html(document *out, const evaluation *result) {
    const ts_report *report = result->report;
    const ts_model_info *info = ts_model_describe(result->model);
    page_begin(out, report->train.rows ? "Training report" : "Validation report");
    put_sources(out, result);
    page_body(out);
    (report->class_count ? put_class_tiles : put_score_tiles)(out, report);
    put_findings_list(out, result);
    put_results(out, report);
    put_cost_chart(out, report, info);
    put_learning_curve(out, report);
    put_scatter_chart(out, report, result->model);
    put_calibration_chart(out, report);
    put_strongest(out, result->model);
    if (report->fold_count)
        put_table_card(out, "", "Cross-validation",
                       "Each fold is scored by a model fitted without it.", fold_table(report));
    if (report->degree_count)
        put_table_card(out, "", "Choice of degree", "Tried on a split of the training rows.",
                       degree_table(result));
    put_formula(out, report, info);
    if (report->mistake_count)
        put_table_card(
            out, "wide tweets", "Worst errors",
            "The validation tweets that the model got most wrong. Some may be mislabelled.",
            mistake_table(result));
    page_end(out);
}
