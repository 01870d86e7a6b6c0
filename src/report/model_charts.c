#include "report/model_charts.h"

#include "model/frequency.h"
#include "report/chart.h"
#include "report/evaluation_parts.h"
#include "report/page.h"
#include "validate/metrics.h"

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
    put_legend(out, &(legend_key){"training", &tone_training}, 1);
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
    put_legend(out, (legend_key[]){{"training", &tone_training}, {"validation", &tone_validation}},
               2);
    chart_begin(&plot, "");
    draw_curve(&plot, report, false);
    draw_curve(&plot, report, true);
    chart_end(&plot);
    card_end(out);
}

static ts_interval bin_interval(const ts_calibration_bin *bin) {
    return ts_wilson_interval(bin->accuracy, bin->rows);
}

static void draw_calibration(chart *plot, const ts_calibration_bin *bins, size_t count) {
    double start = fmax(plot->x.low, plot->y.low);
    path_begin(plot, "guide", &tone_neutral);
    path_to(plot, start, start);
    path_to(plot, 1, 1);
    path_end(plot);
    path_begin(plot, "band", &tone_validation);
    for (size_t i = 0; i < count; i++)
        path_to(plot, bins[i].confidence, bin_interval(&bins[i]).low);
    for (size_t i = count; i-- > 0;)
        path_to(plot, bins[i].confidence, bin_interval(&bins[i]).high);
    path_end(plot);
    path_begin(plot, "line", &tone_validation);
    for (size_t i = 0; i < count; i++)
        path_to(plot, bins[i].confidence, bins[i].accuracy);
    path_end(plot);
    for (size_t i = 0; i < count; i++)
        chart_mark(plot, "dot", &tone_validation, bins[i].confidence, bins[i].accuracy);
}

void put_calibration_chart(document *out, const ts_report *report) {
    if (!report->class_count)
        return;
    chart plot = {.out = out,
                  .x = {.title = "probability of the chosen class",
                        .percent = true,
                        .started = true,
                        .low = 0.5,
                        .high = 1},
                  .y = {.title = "accuracy, with its 95% interval", .percent = true}};
    ts_calibration_bin filled[TS_CALIBRATION_BINS];
    size_t count = 0;
    for (size_t i = 0; i < TS_CALIBRATION_BINS; i++) {
        const ts_calibration_bin *bin = &leading_metrics(report)->calibration[i];
        if (!bin->rows)
            continue;
        filled[count++] = *bin;
        axis_include(&plot.x, bin->confidence);
        axis_include(&plot.y, bin_interval(bin).low);
    }
    axis_include(&plot.y, plot.x.low);
    axis_include(&plot.y, 1);

    card_begin(out, "", "Calibration",
               "On the dashed line, answers given at 80% are right 80% of the time.");
    put_legend(out, &(legend_key){leading_rows(report), &tone_validation}, 1);
    chart_begin(&plot, "");
    draw_calibration(&plot, filled, count);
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

static double distance_of(const ts_point *point) {
    return fmax(point->positive_sum, point->negative_sum);
}

/* The reach of nearly all the points, so that a few far-out ones do not squeeze the rest. */
static double scatter_reach(const ts_report *report) {
    double reach = 0;
    for (size_t i = 0; i < report->point_count; i++)
        reach = fmax(reach, distance_of(&report->points[i]));
    for (;;) {
        size_t beyond_half = 0;
        for (size_t i = 0; i < report->point_count; i++)
            beyond_half += distance_of(&report->points[i]) >= reach / 2;
        if (50 * beyond_half >= report->point_count || reach < 1)
            return reach;
        reach *= 0.8;
    }
}

void put_scatter_chart(document *out, const ts_report *report, const ts_model *model) {
    if (!report->point_count)
        return;
    chart plot = {.out = out, .x = {.title = "positive sum"}, .y = {.title = "negative sum"}};
    const ts_point *end = report->points + report->point_count;
    double reach = scatter_reach(report);
    for (const ts_point *point = report->points; point < end; point++)
        if (distance_of(point) <= reach) {
            axis_include(&plot.x, point->positive_sum);
            axis_include(&plot.y, point->negative_sum);
        }
    const ts_model_info *info = ts_model_describe(model);
    bool classes = info->class_count == 2;
    card_begin(out, "", "Tweets by their two sums",
               classes ? "Training rows, sampled and without outliers, and the decision line."
                       : "Training rows, sampled and without outliers.");
    legend_key keys[] = {{classes ? info->class_names[1] : "above the mean", &tone_positive},
                         {classes ? info->class_names[0] : "below the mean", &tone_negative}};
    put_legend(out, keys, 2);
    chart_begin(&plot, "");
    for (const ts_point *point = report->points; point < end; point++)
        if (distance_of(point) <= reach)
            chart_mark(&plot, "speck", point->positive ? &tone_positive : &tone_negative,
                       point->positive_sum, point->negative_sum);
    if (classes)
        draw_decision_line(&plot, model);
    chart_end(&plot);
    card_end(out);
}
