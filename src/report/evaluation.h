/* The report of train and validate, in each of its forms. */
#ifndef TS_REPORT_EVALUATION_H
#define TS_REPORT_EVALUATION_H

#include "report/document.h"

typedef struct {
    ts_text text;
    const char *file;
    size_t line;
} source_row;

typedef struct {
    const ts_model *model;
    const ts_report *report;
    const char *const *validation_files; /* none for a split */
    size_t validation_file_count;
    size_t without_text, without_label, dropped, bad; /* rows that were skipped */

    /* For the page and the list of mistakes: the row that a ts_mistake names. */
    source_row (*row_at)(const void *rows, size_t row);
    const void *rows;
} evaluation;

void put_evaluation_text(document *out, const evaluation *result);
void put_evaluation_json(document *out, const evaluation *result);
void put_evaluation_html(document *out, const evaluation *result);
void put_mistakes(document *out, const evaluation *result, char separator);

#endif
