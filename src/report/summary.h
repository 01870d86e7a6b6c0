/* Sentiment added up by period or by a column's value. Memory grows with the groups only. */
#ifndef TS_REPORT_SUMMARY_H
#define TS_REPORT_SUMMARY_H

#include "preprocess/vocabulary.h"
#include "report/dates.h"

typedef struct {
    ts_text name; /* set by summary_sort(); the bytes of `period_number` when grouping by time */
    int64_t period_number;
    size_t rows;
    size_t totals; /* where its own start in the summary's */
} group;

typedef struct {
    const char *by; /* the first column's heading */
    period unit;
    const char *const *files;
    size_t file_count;
    /* What is averaged over a group: the probabilities of some classes, or the one score. */
    bool scores;
    size_t value_count;
    const char *value_names[TS_MAX_CLASSES];

    ts_vocabulary names;
    TS_ARRAY(group) groups;
    TS_ARRAY(double)
    totals;    /* for each group, a sum for each value; for scores, the squares' too */
    group all; /* set by summary_sort() */
    size_t without_text, without_date, bad;
} summary;

/* Counts a tweet in the group of that name, or of that period when grouping by time. */
bool summary_add(summary *sums, ts_text name, int64_t period_number, const double *values,
                 ts_error *error);
/* Ends the adding, and puts the groups in order of time or of bytes. */
bool summary_sort(summary *sums, ts_error *error);
void summary_free(summary *sums);

/* A mean with its 95% interval; one score alone has none. */
typedef struct {
    double mean, low, high;
} estimate;

estimate summary_estimate(const summary *sums, const group *one, size_t value);
/* The result may point into `storage`. */
ts_text group_label(const summary *sums, const group *one, figure *storage);

void put_summary_csv(document *out, const summary *sums);
void put_summary_json(document *out, const summary *sums);
void put_summary_html(document *out, const summary *sums);

#endif
