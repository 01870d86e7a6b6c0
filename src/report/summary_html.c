#include "report/chart.h"
#include "report/page.h"
#include "report/summary.h"
#include "report/table.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>

enum { MOST_DOTS = 40, MOST_BARS = 30, MOST_TABLE_ROWS = 200 };

static const tone *value_tone(const summary *sums, size_t value) {
    return class_tone(sums->value_names[value], value);
}

static figure as_value(const summary *sums, double value) {
    return sums->scores ? as_decimal(value) : as_percent(value);
}

static void put_header(document *out, const summary *sums) {
    document line = {0};
    put(&line, "%s tweets from ", as_count(sums->all.rows).text);
    put_file_names(&line, sums->files, sums->file_count);
    if (sums->unit != PERIOD_NONE)
        put(&line, ", by %s from %s to %s (UTC)", sums->by,
            period_label(sums->unit, sums->groups.at[0].period_number).text,
            period_label(sums->unit, sums->groups.at[sums->groups.count - 1].period_number).text);
    else if (sums->groups.count > 1)
        put(&line, ", by %s", sums->by);
    page_begin(out, sums->unit != PERIOD_NONE ? "Sentiment over time" : "Sentiment by group");
    put_lines(out, &line, "", ".");
    page_body(out);
}

static void put_tiles(document *out, const summary *sums) {
    char remark[128];
    snprintf(remark, sizeof remark, "in %s %s%s", as_count(sums->groups.count).text,
             sums->unit != PERIOD_NONE ? sums->by : "group", sums->groups.count == 1 ? "" : "s");
    put_tile(out, "tweets", as_count(sums->all.rows).text, remark);
    for (size_t value = 0; value < sums->value_count; value++) {
        estimate share = summary_estimate(sums, &sums->all, value);
        snprintf(remark, sizeof remark, "95%% interval %s to %s", as_value(sums, share.low).text,
                 as_value(sums, share.high).text);
        put_tile(out, sums->value_names[value], as_value(sums, share.mean).text, remark);
    }
}

static void put_value_legend(document *out, const summary *sums) {
    legend_key keys[TS_MAX_CLASSES];
    for (size_t value = 0; value < sums->value_count; value++)
        keys[value] = (legend_key){sums->value_names[value], value_tone(sums, value)};
    put_legend(out, keys, sums->value_count);
}

static chart time_chart(document *out, const summary *sums, axis y) {
    chart plot = {.out = out, .x = {.title = sums->by, .unit = sums->unit}, .y = y};
    axis_include(&plot.x, (double)sums->groups.at[0].period_number);
    axis_include(&plot.x, (double)sums->groups.at[sums->groups.count - 1].period_number);
    return plot;
}

/* Out along the lower bounds, and back along the upper ones. */
static void draw_band(chart *plot, const summary *sums, size_t value) {
    size_t count = sums->groups.count;
    path_begin(plot, "band", value_tone(sums, value));
    for (size_t i = 0; i < 2 * count; i++) {
        const group *one = &sums->groups.at[i < count ? i : 2 * count - 1 - i];
        estimate share = summary_estimate(sums, one, value);
        double bound = i < count ? share.low : share.high;
        path_to(plot, (double)one->period_number,
                isnan(bound) ? share.mean : fmin(fmax(bound, plot->y.low), plot->y.high));
    }
    path_end(plot);
}

static void draw_trend(chart *plot, const summary *sums, size_t value) {
    const group *end = sums->groups.at + sums->groups.count;
    path_begin(plot, "line", value_tone(sums, value));
    for (const group *one = sums->groups.at; one < end; one++)
        path_to(plot, (double)one->period_number, summary_estimate(sums, one, value).mean);
    path_end(plot);
    for (const group *one = sums->groups.at; sums->groups.count <= MOST_DOTS && one < end; one++)
        chart_mark(plot, "dot", value_tone(sums, value), (double)one->period_number,
                   summary_estimate(sums, one, value).mean);
}

static void put_trend(document *out, const summary *sums) {
    axis y = {
        .title = sums->scores ? "mean score" : "share", .percent = !sums->scores, .started = true};
    for (size_t i = 0; i < sums->groups.count; i++)
        for (size_t value = 0; value < sums->value_count; value++) {
            estimate share = summary_estimate(sums, &sums->groups.at[i], value);
            axis_include(&y, sums->scores ? share.mean : share.high);
        }
    chart plot = time_chart(out, sums, y);
    card_begin(out, "wide", "Trend",
               "The bands are 95% intervals: wide where there are few tweets.");
    put_value_legend(out, sums);
    chart_begin(&plot, "tall");
    for (size_t value = 0; value < sums->value_count; value++)
        draw_band(&plot, sums, value);
    for (size_t value = 0; value < sums->value_count; value++)
        draw_trend(&plot, sums, value);
    chart_end(&plot);
    card_end(out);
}

static void put_volume(document *out, const summary *sums) {
    const group *end = sums->groups.at + sums->groups.count;
    axis y = {.title = "tweets", .whole = true, .started = true};
    for (const group *one = sums->groups.at; one < end; one++)
        axis_include(&y, (double)one->rows);
    chart plot = time_chart(out, sums, y);
    card_begin(out, "wide", "Volume", "The number of tweets behind each point.");
    chart_begin(&plot, "low");
    path_begin(&plot, "bars", &tone_training);
    for (const group *one = sums->groups.at; one < end; one++) {
        double middle = (double)one->period_number;
        path_to(&plot, middle - 0.4, 0);
        path_to(&plot, middle - 0.4, (double)one->rows);
        path_to(&plot, middle + 0.4, (double)one->rows);
        path_to(&plot, middle + 0.4, 0);
        path_lift(&plot);
    }
    path_end(&plot);
    chart_end(&plot);
    card_end(out);
}

static ts_text shown_label(const summary *sums, const group *one, figure *storage) {
    ts_text label = group_label(sums, one, storage);
    return label.length ? label : ts_text_of("(empty)");
}

static void put_segment(document *out, const tone *colour, double start, double width,
                        const char *label) {
    put(out, "<rect class=\"%s\" x=\"%.2f%%\" width=\"%.2f%%\" height=\"100%%\"/>",
        colour->css_class, 100 * start, 100 * width);
    if (width >= 0.17)
        put(out, "<text x=\"%.2f%%\" y=\"16\">%s</text>", 100 * (start + width / 2), label);
}

/* Shares stack up from the left; a mean score reaches left or right from the middle. */
static void put_bar(document *out, const summary *sums, const group *one, double largest_score) {
    double start = 0;
    for (size_t value = 0; value < sums->value_count; value++) {
        double mean = summary_estimate(sums, one, value).mean;
        char label[32];
        snprintf(label, sizeof label, sums->scores ? "%.3g" : "%.0f%%",
                 sums->scores ? mean : 100 * mean);
        if (sums->scores) {
            double reach = mean / largest_score / 2;
            put_segment(out, mean < 0 ? &tone_negative : &tone_positive, 0.5 + fmin(reach, 0),
                        fabs(reach), label);
        } else {
            put_segment(out, value_tone(sums, value), start, mean, label);
        }
        start += mean;
    }
}

/* Fills in the groups with the most rows, largest first, and returns how many. */
static size_t find_largest(const summary *sums, const group *largest[MOST_BARS + 1]) {
    size_t count = 0;
    for (size_t i = 0; i < sums->groups.count; i++) {
        size_t place = count;
        for (; place > 0 && largest[place - 1]->rows < sums->groups.at[i].rows; place--)
            largest[place] = largest[place - 1];
        largest[place] = &sums->groups.at[i];
        count += count < MOST_BARS;
    }
    return count;
}

static void put_bars(document *out, const summary *sums) {
    const group *largest[MOST_BARS + 1];
    size_t count = find_largest(sums, largest);
    double largest_score = 1e-9;
    for (size_t i = 0; i < count; i++)
        largest_score = fmax(largest_score, fabs(summary_estimate(sums, largest[i], 0).mean));

    card_begin(out, "wide", sums->scores ? "Mean scores" : "Shares",
               "The largest groups, with their numbers of tweets.");
    if (!sums->scores)
        put_value_legend(out, sums);
    put(out, "<div class=\"stacks\">\n");
    for (size_t i = 0; i < count; i++) {
        figure label;
        put(out, "<bdi>");
        put_html(out, shown_label(sums, largest[i], &label));
        put(out, "</bdi><svg>");
        put_bar(out, sums, largest[i], largest_score);
        put(out, "</svg><span>%s</span>\n", as_count(largest[i]->rows).text);
    }
    put(out, "</div>\n");
    card_end(out);
}

static void put_figures(document *out, const summary *sums) {
    table grid = {0};
    ADD_CELLS(&grid, sums->by, "tweets");
    for (size_t value = 0; value < sums->value_count; value++) {
        ADD_CELLS(&grid, sums->value_names[value]);
        colour_last_cell(&grid, value_tone(sums, value), 0);
        ADD_CELLS(&grid, "95% interval");
    }
    end_row(&grid);
    for (size_t i = 0; i < sums->groups.count && i < MOST_TABLE_ROWS; i++) {
        const group *one = &sums->groups.at[i];
        figure label;
        add_cell(&grid, shown_label(sums, one, &label));
        ADD_CELLS(&grid, as_count(one->rows).text);
        for (size_t value = 0; value < sums->value_count; value++) {
            estimate share = summary_estimate(sums, one, value);
            char interval[96] = "-";
            if (!isnan(share.low))
                snprintf(interval, sizeof interval, "%s to %s", as_value(sums, share.low).text,
                         as_value(sums, share.high).text);
            ADD_CELLS(&grid, as_value(sums, share.mean).text, interval);
        }
    }
    card_begin(out, "wide intervals", "Figures",
               sums->groups.count > MOST_TABLE_ROWS ? "The first groups only; the CSV has them all."
               : sums->scores                       ? "The mean of the predicted scores."
                              : "A share is the mean probability of its class.");
    put_html_table(out, &grid);
    card_end(out);
}

void put_summary_html(document *out, const summary *sums) {
    put_header(out, sums);
    put_tiles(out, sums);
    if (sums->unit != PERIOD_NONE) {
        put_trend(out, sums);
        put_volume(out, sums);
    } else {
        put_bars(out, sums);
    }
    put_figures(out, sums);
    page_end(out);
}
