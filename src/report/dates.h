/* Reading dates, and numbering the hours, days, weeks and months of UTC. */
#ifndef TS_REPORT_DATES_H
#define TS_REPORT_DATES_H

#include "report/document.h"

typedef enum { PERIOD_NONE, PERIOD_HOUR, PERIOD_DAY, PERIOD_WEEK, PERIOD_MONTH } period;

/* Seconds since 1970. A time without a zone is UTC. `format` is strptime's, or NULL for the forms
 * that can be read in one way only: year first, a month's name, or an epoch time. */
bool read_date(ts_text text, const char *format, int64_t *seconds);
/* Whether it starts like 1/7/15, with a day and a month in unknown order. */
bool is_ambiguous_date(ts_text text);

/* PERIOD_NONE for anything but "hour", "day", "week" and "month". */
period period_named(const char *name);
/* Consecutive periods have consecutive numbers. */
int64_t period_number(period unit, int64_t seconds);
/* "2015-02-24 11:00", "2015-02-24", a week's Monday, or "2015-02". */
figure period_label(period unit, int64_t number);

#endif
