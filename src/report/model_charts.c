#include "report/model_charts.h"

#include "model/frequency.h"
#include "report/chart.h"
#include "report/evaluation_parts.h"
#include "report/page.h"

#include <math.h>

void put_cost_chart(document *out, const ts_report *report, const ts_model_info *info) {
    enum { MOST_POINTS = 500 };
    if (!report->step_count)
        return;
    bool in_passes = info->options.solver == TS_SOLVER_ADAGRAD;
    double step_size = in_passes ? 0.01 : 1;
    chart plot = {
        .out = out,
        .x = {.title = in_passes ? "passes over the rows" : "iterations", .whole = !in_passes},
        .y = {.title = "loss"}};
    axis_include(&plot.x, 0);
    axis_include(&plot.x, (double)report->step_count * step_size);
    for (size_t i = 0; i < report->step_count; i++)
        axis_include(&plot.y, report->costs[i]);

    card_begin(out, "", "Loss during training",
               "The cost that the solver minimises. A flat end means it has converged.");
    put_key(out, "training", &tone_training);
    chart_begin(&plot, "");
    path_begin(&plot, "line", &tone_training);
    for (size_t i = 0; i < report->step_count; i += 1 + report->step_count / MOST_POINTS)
        path_to(&plot, (double)(i + 1) * step_size, report->costs[i]);
    double last_step = (double)report->step_count * step_size;
    path_to(&plot, last_step, report->costs[report->step_count - 1]);
    path_end(&plot);
    chart_mark(&plot, "dot", &tone_training, last_step, report->costs[report->step_count - 1]);
    chart_end(&plot);
    card_end(out);
}

static double curve_value(const ts_report *report, size_t point, bool held_out) {
    const ts_trial *trial = &report->curve[point];
    if (report->class_count)
        return held_out ? trial->error : trial->training_error;
    return held_out ? trial->loss : trial->training_loss;
}

static void draw_curve(chart *plot, const ts_report *report, bool held_out) {
    const tone *colour = held_out ? &tone_validation : &tone_training;
    path_begin(plot, "line", colour);
    for (size_t i = 0; i < report->curve_count; i++)
        path_to(plot, (double)report->curve[i].training_rows, curve_value(report, i, held_out));
    path_end(plot);
    for (size_t i = 0; i < report->curve_count; i++)
        chart_mark(plot, "dot", colour, (double)report->curve[i].training_rows,
                   curve_value(report, i, held_out));
}

void put_learning_curve(document *out, const ts_report *report) {
    if (!report->curve_count)
        return;
    bool classes = report->class_count > 0;
    chart plot = {.out = out,
                  .x = {.title = "training rows", .whole = true, .started = true},
                  .y = {.title = classes ? "error" : "loss", .percent = classes, .started = true}};
    for (size_t i = 0; i < report->curve_count; i++) {
        axis_include(&plot.x, (double)report->curve[i].training_rows);
        axis_include(&plot.y, curve_value(report, i, false));
        axis_include(&plot.y, curve_value(report, i, true));
    }
    card_begin(out, "", "Error against corpus size",
               "While the validation line still falls, more labelled tweets will help.");
    put_key(out, "training", &tone_training);
    put_key(out, "validation", &tone_validation);
    chart_begin(&plot, "");
    draw_curve(&plot, report, false);
    draw_curve(&plot, report, true);
    chart_end(&plot);
    card_end(out);
}

void put_calibration_chart(document *out, const ts_report *report) {
    if (!report->class_count)
        return;
    const ts_calibration_bin *first = leading_metrics(report)->calibration,
                             *end = first + TS_CALIBRATION_BINS;
    chart plot = {.out = out,
                  .x = {.title = "probability of the chosen class", .percent = true},
                  .y = {.title = "accuracy", .percent = true}};
    axis_include(&plot.x, 1);
    axis_include(&plot.x, 0.5);
    for (const ts_calibration_bin *bin = first; bin < end; bin++)
        if (bin->rows) {
            axis_include(&plot.x, bin->confidence);
            axis_include(&plot.y, bin->accuracy);
        }
    axis_include(&plot.y, plot.x.low);
    axis_include(&plot.y, 1);

    card_begin(out, "", "Calibration",
               "On the dashed line, answers given at 80% are right 80% of the time.");
    put_key(out, leading_rows(report), &tone_validation);
    chart_begin(&plot, "");
    double start = fmax(plot.x.low, plot.y.low);
    path_begin(&plot, "guide", &tone_neutral);
    path_to(&plot, start, start);
    path_to(&plot, 1, 1);
    path_end(&plot);
    path_begin(&plot, "line", &tone_validation);
    for (const ts_calibration_bin *bin = first; bin < end; bin++)
        if (bin->rows)
            path_to(&plot, bin->confidence, bin->accuracy);
    path_end(&plot);
    for (const ts_calibration_bin *bin = first; bin < end; bin++)
        if (bin->rows)
            chart_mark(&plot, "dot", &tone_validation, bin->confidence, bin->accuracy);
    chart_end(&plot);
    card_end(out);
}

/* x·θ less its value at the threshold, so that the decision line is where this is 0. */
static double margin_at(const ts_model *model, double positive_sum, double negative_sum) {
    double x[TS_MAX_TERMS], score, threshold = ts_model_describe(model)->options.threshold;
    ts_frequency_scores(model, (double[]){positive_sum, negative_sum}, x, &score);
    return score - log(threshold / (1 - threshold));
}

/* Joins the points where the margin changes sign along the sides of one square of the grid. */
static void trace_square(chart *plot, const ts_model *model, double left, double bottom,
                         double width, double height) {
    double x[] = {left, left + width, left + width, left};
    double y[] = {bottom, bottom, bottom + height, bottom + height}, margins[4];
    for (size_t corner = 0; corner < 4; corner++)
        margins[corner] = margin_at(model, x[corner], y[corner]);
    path_lift(plot);
    for (size_t from = 0; from < 4; from++) {
        size_t to = (from + 1) % 4;
        if ((margins[from] >= 0) == (margins[to] >= 0))
            continue;
        double part = margins[from] / (margins[from] - margins[to]);
        path_to(plot, x[from] + part * (x[to] - x[from]), y[from] + part * (y[to] - y[from]));
    }
}

/* Traced over a grid, since above degree 1 the line is a curve. */
static void draw_decision_line(chart *plot, const ts_model *model) {
    enum { GRID = 64 };
    double width = (plot->x.high - plot->x.low) / GRID,
           height = (plot->y.high - plot->y.low) / GRID;
    path_begin(plot, "boundary", &tone_neutral);
    for (int column = 0; column < GRID; column++)
        for (int row = 0; row < GRID; row++)
            trace_square(plot, model, plot->x.low + column * width, plot->y.low + row * height,
                         width, height);
    path_end(plot);
}

void put_scatter_chart(document *out, const ts_report *report, const ts_model *model) {
    if (!report->point_count)
        return;
    chart plot = {.out = out, .x = {.title = "positive sum"}, .y = {.title = "negative sum"}};
    const ts_point *end = report->points + report->point_count;
    for (const ts_point *point = report->points; point < end; point++) {
        axis_include(&plot.x, point->positive_sum);
        axis_include(&plot.y, point->negative_sum);
    }
    const ts_model_info *info = ts_model_describe(model);
    bool classes = info->class_count == 2;
    card_begin(
        out, "", "Tweets by their two sums",
        classes
            ? "A sample of the training rows. The decision line is where h(x) equals the threshold."
            : "A sample of the training rows.");
    put_key(out, classes ? info->class_names[1] : "above the mean", &tone_positive);
    put_key(out, classes ? info->class_names[0] : "below the mean", &tone_negative);
    chart_begin(&plot, "");
    for (const ts_point *point = report->points; point < end; point++)
        chart_mark(&plot, "speck", point->positive ? &tone_positive : &tone_negative,
                   point->positive_sum, point->negative_sum);
    if (classes)
        draw_decision_line(&plot, model);
    chart_end(&plot);
    card_end(out);
}
