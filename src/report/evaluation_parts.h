/* The tables and findings that the terminal report and the page share. */
#ifndef TS_REPORT_EVALUATION_PARTS_H
#define TS_REPORT_EVALUATION_PARTS_H

#include "report/evaluation.h"
#include "report/table.h"

/* The validation rows' figures, or the training rows' when nothing was held out. */
const ts_metrics *leading_metrics(const ts_report *report);
/* "validation" or "training", likewise. */
const char *leading_rows(const ts_report *report);

table loss_table(const ts_report *report);
table class_table(const ts_report *report);
table confusion_table(const ts_report *report);
table fold_table(const ts_report *report);
table degree_table(const evaluation *result);

/* A class's name or a score, from a ts_mistake. */
const char *target_name(const ts_report *report, double target, figure *storage);

/* A line of plain text for each thing that the reader should know before trusting the figures. */
void put_findings(document *out, const evaluation *result);

#endif
