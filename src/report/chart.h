/* Charts as inline SVG. Positions are percentages, so that a chart fits any width while its
 * lettering keeps its size. */
#ifndef TS_REPORT_CHART_H
#define TS_REPORT_CHART_H

#include "report/dates.h"
#include "report/tone.h"

typedef struct {
    const char *title;
    bool percent, whole; /* its values are shares, or whole numbers */
    period unit;         /* its values are numbers of periods */
    bool started;        /* `low` and `high` hold a value */
    double low, high;
} axis;

typedef struct {
    document *out;
    axis x, y;
    bool pen_down;
} chart;

/* Widens the axis to hold the value, if that is finite. */
void axis_include(axis *scale, double value);

/* Rounds the axes outward and draws them. Marks go between this and chart_end(). */
void chart_begin(chart *plot, const char *css_class);
void chart_end(chart *plot);

/* `shape` is "line", "guide", "boundary", "band" or "bars". */
void path_begin(chart *plot, const char *shape, const tone *colour);
/* The first point after path_begin() or path_lift() starts a new stroke. */
void path_to(chart *plot, double x, double y);
void path_lift(chart *plot);
void path_end(chart *plot);

/* `shape` is "dot" or "speck". */
void chart_mark(chart *plot, const char *shape, const tone *colour, double x, double y);

typedef struct {
    const char *name;
    const tone *colour;
} legend_key;

/* Goes before chart_begin(). */
void put_legend(document *out, const legend_key *keys, size_t count);

#endif
