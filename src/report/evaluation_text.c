#include "report/description.h"
#include "report/evaluation_parts.h"
#include "support/text.h"

#include <math.h>

static void put_headline(document *out, const ts_report *report) {
    const ts_metrics *metrics = leading_metrics(report);
    if (!report->class_count) {
        put(out, "Pearson r %s on %s %s rows\n", as_decimal(metrics->pearson).text,
            as_count(metrics->rows).text, leading_rows(report));
        return;
    }
    put(out, "Accuracy %s on %s %s rows (95%% interval %s to %s)\n",
        as_percent(metrics->accuracy).text, as_count(metrics->rows).text, leading_rows(report),
        as_percent(metrics->accuracy_low).text, as_percent(metrics->accuracy_high).text);
    put(out, "Baseline %s by always answering the majority class\n",
        as_percent(metrics->baseline).text);
}

static void put_section(document *out, const char *title, table grid) {
    put(out, "\n%s", title);
    put_text_table(out, &grid, false);
}

/* Adds `part` after a blank line, unless it is empty. */
static void put_paragraph(document *out, document *part) {
    if (part->bytes.count)
        put(out, "\n");
    put_bytes(out, document_text(part));
    document_release(part, out);
}

void put_evaluation_text(document *out, const evaluation *result) {
    const ts_report *report = result->report;
    put_headline(out, report);
    put_section(out, "", loss_table(report));
    if (report->class_count) {
        put_section(out, "", class_table(report));
        put_section(out, "", confusion_table(report));
    }
    if (!isnan(leading_metrics(report)->auc))
        put(out, "\nAUC %s\n", as_decimal(leading_metrics(report)->auc).text);
    if (report->fold_count)
        put_section(out, "Cross-validation\n", fold_table(report));
    if (report->degree_count)
        put_section(out, "Choice of degree, on the training rows\n", degree_table(result));

    document part = {0};
    if (report->train.rows) {
        put_terms(&part, ts_model_describe(result->model));
        put_theta(&part, ts_model_describe(result->model));
    }
    if (report->class_count == 2)
        put_decision_rule(&part, report->class_names, report->threshold);
    put_paragraph(out, &part);
    put_findings(&part, result);
    put_paragraph(out, &part);
}

void put_mistakes(document *out, const evaluation *result, char separator) {
    const ts_report *report = result->report;
    const char *header[] = {"actual", "predicted", report->class_count ? "confidence" : "error",
                            "file",   "line",      "text"};
    for (size_t i = 0; i < TS_COUNT_OF(header); i++)
        put(out, "%s%c", header[i], i + 1 < TS_COUNT_OF(header) ? separator : '\n');

    for (size_t i = 0; i < report->mistake_count; i++) {
        const ts_mistake *mistake = &report->mistakes[i];
        source_row row = result->row_at(result->rows, mistake->row);
        figure score;
        put_cell(out, ts_text_of(target_name(report, mistake->actual, &score)), separator);
        put(out, "%c", separator);
        put_cell(out, ts_text_of(target_name(report, mistake->predicted, &score)), separator);
        put(out, "%c%s%c", separator, as_decimal(mistake->confidence).text, separator);
        put_cell(out, ts_text_of(row.file), separator);
        put(out, "%c%zu%c", separator, row.line, separator);
        put_cell(out, row.text, separator);
        put(out, "\n");
    }
}
