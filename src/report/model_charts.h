/* The charts on a model's page. Each writes one card, or nothing when it does not apply. */
#ifndef TS_REPORT_MODEL_CHARTS_H
#define TS_REPORT_MODEL_CHARTS_H

#include "report/document.h"

void put_cost_chart(document *out, const ts_report *report, const ts_model_info *info);
void put_learning_curve(document *out, const ts_report *report);
void put_calibration_chart(document *out, const ts_report *report);
void put_scatter_chart(document *out, const ts_report *report, const ts_model *model);

#endif
