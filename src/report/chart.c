#include "report/chart.h"

#include "support/text.h"

#include <math.h>

enum { MOST_STEPS = 5, MOST_DATES = 8, MOST_DATES_WHEN_NARROW = 3 };

void axis_include(axis *scale, double value) {
    if (!isfinite(value))
        return;
    scale->low = scale->started ? fmin(scale->low, value) : value;
    scale->high = scale->started ? fmax(scale->high, value) : value;
    scale->started = true;
}

/* Widens the axis to round numbers, and returns the distance between ticks. */
static double fit_axis(axis *scale) {
    if (scale->unit != PERIOD_NONE) {
        scale->low -= 0.5;
        scale->high += 0.5;
        double step = ceil((scale->high - scale->low) / MOST_DATES);
        return scale->unit == PERIOD_HOUR && step > 12 ? 24 * ceil(step / 24) : step;
    }
    if (scale->high - scale->low <= 1e-9 * fabs(scale->high) + 1e-100)
        scale->high = scale->low + fmax(fabs(scale->low), scale->percent ? 0.05 : 1);
    double least = fmax((scale->high - scale->low) / MOST_STEPS, scale->whole ? 1 : 0);
    double power = pow(10, floor(log10(least))), times = least / power - 1e-9;
    double step = power * (times <= 1 ? 1 : times <= 2 ? 2 : times <= 5 ? 5 : 10);
    scale->low = floor(scale->low / step + 1e-9) * step;
    scale->high = ceil(scale->high / step - 1e-9) * step;
    return step;
}

static double across(const chart *plot, double x) {
    return 100 * (x - plot->x.low) / (plot->x.high - plot->x.low);
}

static double down(const chart *plot, double y) {
    return 100 * (plot->y.high - y) / (plot->y.high - plot->y.low);
}

static void put_tick_label(document *out, const axis *scale, double value) {
    if (scale->unit != PERIOD_NONE)
        put(out, "%.10s", period_label(scale->unit, (int64_t)value).text);
    else if (scale->percent)
        put(out, "%g%%", 100 * value);
    else if (fabs(value) >= 1e6)
        put(out, "%gM", value / 1e6);
    else if (fabs(value) >= 1e3 && scale->high >= 1e4)
        put(out, "%gk", value / 1e3);
    else
        put(out, "%g", value);
}

/* NaN after the last one. */
static double tick_at(const axis *scale, double step, int index) {
    double value = (ceil(scale->low / step - 1e-6) + index) * step;
    return value <= scale->high + step * 1e-6 ? value + 0.0 : NAN;
}

static void put_y_axis(chart *plot) {
    double step = fit_axis(&plot->y), value;
    for (int i = 0; isfinite(value = tick_at(&plot->y, step, i)); i++) {
        double y = down(plot, value);
        put(plot->out,
            "<line class=\"rule\" x2=\"100%%\" y1=\"%.2f%%\" y2=\"%.2f%%\"/>"
            "<text class=\"y\" x=\"-8\" y=\"%.2f%%\" dy=\"4\">",
            y, y, y);
        put_tick_label(plot->out, &plot->y, value);
        put(plot->out, "</text>\n");
    }
}

static void put_x_axis(chart *plot) {
    double step = fit_axis(&plot->x), value;
    int stride = (int)ceil((plot->x.high - plot->x.low) / step / MOST_DATES_WHEN_NARROW);
    for (int i = 0; isfinite(value = tick_at(&plot->x, step, i)); i++) {
        double x = across(plot, value);
        put(plot->out,
            "<line class=\"tick\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"100%%\" y2=\"102%%\"/>"
            "<text%s x=\"%.2f%%\" y=\"100%%\" dy=\"19\">",
            x, x, plot->x.unit != PERIOD_NONE && i % stride ? " class=\"spare\"" : "", x);
        put_tick_label(plot->out, &plot->x, value);
        if (plot->x.unit == PERIOD_HOUR)
            put(plot->out, "<tspan x=\"%.2f%%\" dy=\"14\">%s</tspan>", x,
                period_label(PERIOD_HOUR, (int64_t)value).text + strlen("2015-02-24 "));
        put(plot->out, "</text>\n");
    }
}

void chart_begin(chart *plot, const char *css_class) {
    put(plot->out,
        "<div class=\"chart %s\"><svg role=\"img\" aria-label=\"%s against %s\">\n"
        "<text class=\"title y\" x=\"-44\" y=\"-16\">%s</text>\n",
        css_class, plot->y.title, plot->x.title, plot->y.title);
    if (plot->x.unit == PERIOD_NONE)
        put(plot->out, "<text class=\"title\" x=\"50%%\" y=\"100%%\" dy=\"38\">%s</text>\n",
            plot->x.title);
    put_y_axis(plot);
    put_x_axis(plot);
}

void chart_end(chart *plot) {
    put(plot->out, "</svg></div>\n");
}

void path_begin(chart *plot, const char *shape, const tone *colour) {
    put(plot->out,
        "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\"><path class=\"%s %s\" d=\"",
        shape, colour->css_class);
    path_lift(plot);
}

void path_to(chart *plot, double x, double y) {
    if (!isfinite(x) || !isfinite(y))
        return;
    put(plot->out, "%c%.2f %.2f", plot->pen_down ? 'L' : 'M', across(plot, x), down(plot, y));
    plot->pen_down = true;
}

void path_lift(chart *plot) {
    plot->pen_down = false;
}

void path_end(chart *plot) {
    put(plot->out, "\"/></svg>\n");
}

void chart_mark(chart *plot, const char *shape, const tone *colour, double x, double y) {
    if (isfinite(x) && isfinite(y))
        put(plot->out, "<circle class=\"%s %s\" cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"3\"/>\n", shape,
            colour->css_class, across(plot, x), down(plot, y));
}

void put_legend(document *out, const legend_key *keys, size_t count) {
    put(out, "<p class=\"legend\">");
    for (size_t i = 0; i < count; i++) {
        put(out, "<span class=\"keyed %s\">", keys[i].colour->css_class);
        put_html(out, ts_text_of(keys[i].name));
        put(out, "</span>");
    }
    put(out, "</p>\n");
}
