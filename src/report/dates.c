#include "report/dates.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>

enum { HOUR = 3600, DAY = 24 * HOUR, FIRST_YEAR = 1900, LAST_YEAR = 2999, MAX_DATE_BYTES = 127 };

typedef struct {
    int year, month, day, hour, minute, second;
    int zone; /* seconds ahead of UTC */
} civil_time;

/* timegm() would take a lock and read the time zone, for every row. */
static int64_t days_since_1970(int64_t year, int64_t month, int64_t day) {
    year -= month <= 2; /* a year that starts in March has its leap day last */
    int64_t day_of_year = (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
    return year * 365 + year / 4 - year / 100 + year / 400 + day_of_year - 719468;
}

/* Months count from January of the year 0. */
static int64_t first_day_of(int64_t months) {
    return days_since_1970(months / 12, months % 12 + 1, 1);
}

static bool to_seconds(const civil_time *t, int64_t *seconds) {
    if (t->year < FIRST_YEAR || t->year > LAST_YEAR || t->month < 1 || t->month > 12 ||
        t->day < 1 || t->hour > 23 || t->minute > 59 || t->second > 60)
        return false;
    int64_t days = days_since_1970(t->year, t->month, t->day);
    *seconds = days * DAY + t->hour * HOUR + t->minute * 60 + TS_MIN(t->second, 59) - t->zone;
    return days < first_day_of(t->year * 12 + t->month);
}

/* Each take_ function moves `*at` past what it has read. */

static bool take(const char **at, const char *any_of) {
    bool found = **at && strchr(any_of, **at);
    *at += found;
    return found;
}

static void skip(const char **at, const char *any_of) {
    while (take(at, any_of))
        continue;
}

static size_t digits_at(const char *at) {
    size_t count = 0;
    while (at[count] >= '0' && at[count] <= '9')
        count++;
    return count;
}

static bool take_number(const char **at, size_t fewest_digits, size_t most_digits, int *number) {
    size_t count = digits_at(*at);
    if (count < fewest_digits)
        return false;
    *number = 0;
    for (count = TS_MIN(count, most_digits); count > 0; count--)
        *number = *number * 10 + *(*at)++ - '0';
    return true;
}

/* The place from 1 of the next word among `names`, or 0. Three letters of a name will do. */
static int take_name(const char **at, const char *const *names, size_t count) {
    size_t length = 0;
    while (isalpha((unsigned char)(*at)[length]))
        length++;
    for (size_t i = 0; length && i < count; i++)
        if ((**at | ' ') == *names[i] && strncasecmp(*at, names[i], length) == 0 &&
            (length >= 3 || !names[i][length])) {
            *at += length;
            return (int)i + 1;
        }
    return 0;
}

static bool take_month(const char **at, civil_time *t) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    return (t->month = take_name(at, months, TS_COUNT_OF(months))) != 0;
}

static void skip_weekday(const char **at) {
    static const char *const days[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};
    if (take_name(at, days, TS_COUNT_OF(days)))
        skip(at, "., ");
}

/* The names are those of RFC 2822. True as well when there is no zone. */
static bool take_zone(const char **at, civil_time *t) {
    static const char *const names[] = {"z",   "ut",  "utc", "gmt", "est", "edt",
                                        "cst", "cdt", "mst", "mdt", "pst", "pdt"};
    static const int hours_ahead[] = {0, 0, 0, 0, -5, -4, -6, -5, -7, -6, -8, -7};
    skip(at, " ");
    int name = take_name(at, names, TS_COUNT_OF(names));
    if (name)
        t->zone = hours_ahead[name - 1] * HOUR;
    int sign = **at == '-' ? -1 : 1, hours, minutes = 0;
    if (!take(at, "+-"))
        return true;
    if (!take_number(at, 1, 2, &hours) ||
        ((take(at, ":") || digits_at(*at)) && !take_number(at, 2, 2, &minutes)))
        return false;
    t->zone = sign * (hours * HOUR + minutes * 60);
    return hours <= 14 && minutes < 60;
}

static bool take_time(const char **at, civil_time *t) {
    static const char *const halves[] = {"am", "pm"};
    if (!take_number(at, 1, 2, &t->hour))
        return false;
    take(at, ":");
    if (!take_number(at, 2, 2, &t->minute))
        return false;
    if ((take(at, ":") || digits_at(*at)) && !take_number(at, 2, 2, &t->second))
        return false;
    if (take(at, ".,"))
        *at += digits_at(*at);
    skip(at, " ");
    if (strncmp(*at, "\u202F", 3) == 0) /* browsers put this narrow space before AM and PM */
        *at += 3;
    int half = take_name(at, halves, TS_COUNT_OF(halves));
    if (half && t->hour > 12)
        return false;
    if (half)
        t->hour = t->hour % 12 + (half - 1) * 12;
    return take_zone(at, t);
}

/* What follows a whole date: nothing, or a time. */
static bool read_rest(const char *at, civil_time *t) {
    if (!*at)
        return true;
    if (!take(&at, "Tt, "))
        return false;
    skip(&at, " ");
    return take_time(&at, t) && !*at;
}

/* 2015-02-24, 2015/2/24 or 20150224. */
static bool read_year_first(const char *at, civil_time *t) {
    size_t fewest = digits_at(at) == 4 ? 1 : 2;
    return take_number(&at, 4, 4, &t->year) && (fewest == 2 || take(&at, "-/.")) &&
           take_number(&at, fewest, 2, &t->month) && (fewest == 2 || take(&at, "-/.")) &&
           take_number(&at, fewest, 2, &t->day) && read_rest(at, t);
}

/* "Tue Feb 24 11:35:52 +0000 2015", "Tue, 24 Feb 2015 11:35:52 GMT" or "February 24, 2015". */
static bool read_with_month_name(const char *at, civil_time *t) {
    static const char *const ordinals[] = {"st", "nd", "rd", "th"};
    skip_weekday(&at);
    bool month_first = take_month(&at, t);
    skip(&at, " -.");
    if (digits_at(at) > 2 || !take_number(&at, 1, 2, &t->day))
        return false;
    take_name(&at, ordinals, TS_COUNT_OF(ordinals));
    skip(&at, " -.,");
    if (!month_first && !take_month(&at, t))
        return false;
    skip(&at, " -.,");
    if (digits_at(at) == 4)
        return take_number(&at, 4, 4, &t->year) && read_rest(at, t);
    if (!take_time(&at, t))
        return false;
    skip(&at, " ");
    return take_number(&at, 4, 4, &t->year) && !*at;
}

/* Seconds, or milli-, micro- or nanoseconds: the number of digits tells which. */
static bool read_epoch(const char *at, int64_t *seconds) {
    size_t digits = digits_at(at);
    if (digits != 9 && (digits < 10 || digits > 19 || digits % 3 != 1))
        return false;
    *seconds = 0;
    for (size_t i = 0; i < digits && i < 10; i++)
        *seconds = *seconds * 10 + at[i] - '0';
    at += digits;
    if (take(&at, "."))
        at += digits_at(at);
    return !*at;
}

static bool read_formatted(const char *at, const char *format, civil_time *t) {
    /* A format without a year leaves year 0, which is refused. One without a day means the 1st. */
    struct tm fields = {.tm_year = -1900, .tm_mday = 1};
    const char *rest = strptime(at, format, &fields);
    *t =
        (civil_time){fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday,       fields.tm_hour,
                     fields.tm_min,         fields.tm_sec,     (int)fields.tm_gmtoff};
    return rest && read_rest(rest, t);
}

bool read_date(ts_text text, const char *format, int64_t *seconds) {
    char date[MAX_DATE_BYTES + 1];
    if (!text.length || text.length > MAX_DATE_BYTES || memchr(text.data, '\0', text.length))
        return false;
    memcpy(date, text.data, text.length);
    date[text.length] = '\0';

    civil_time t = {0};
    size_t digits = digits_at(date);
    /* strptime's own %s goes through the local time zone. */
    if (format ? strstr(format, "%s") != NULL : digits > 8)
        return read_epoch(date, seconds);
    bool read = format       ? read_formatted(date, format, &t)
                : digits > 2 ? read_year_first(date, &t)
                             : read_with_month_name(date, &t);
    return read && to_seconds(&t, seconds);
}

bool is_ambiguous_date(ts_text text) {
    char start[8] = "";
    if (text.length)
        memcpy(start, text.data, TS_MIN(text.length, sizeof start - 1));
    const char *at = start;
    int number;
    return take_number(&at, 1, 2, &number) && take(&at, "/.-") && take_number(&at, 1, 2, &number) &&
           take(&at, "/.-");
}

period period_named(const char *name) {
    static const char *const names[] = {"hour", "day", "week", "month"};
    for (size_t i = 0; i < TS_COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return (period)(PERIOD_HOUR + i);
    return PERIOD_NONE;
}

static int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* 1 January 1970 came this many days after a Monday. */
enum { DAYS_AFTER_MONDAY = 3 };

int64_t period_number(period unit, int64_t seconds) {
    int64_t days = floor_divide(seconds, DAY);
    if (unit == PERIOD_HOUR)
        return floor_divide(seconds, HOUR);
    if (unit == PERIOD_WEEK)
        return floor_divide(days + DAYS_AFTER_MONDAY, 7);
    if (unit != PERIOD_MONTH)
        return days;
    /* 400 years have 4,800 months and 146,097 days; the estimate is at most two too high. */
    int64_t months = 1970 * 12 + floor_divide(days * 4800, 146097) + 1;
    while (first_day_of(months) > days)
        months--;
    return months;
}

figure period_label(period unit, int64_t number) {
    int64_t start = unit == PERIOD_HOUR    ? number * HOUR
                    : unit == PERIOD_WEEK  ? (number * 7 - DAYS_AFTER_MONDAY) * DAY
                    : unit == PERIOD_MONTH ? first_day_of(number) * DAY
                                           : number * DAY;
    /* Not gmtime_r(), which counts leap seconds under some values of TZ. */
    int64_t months = period_number(PERIOD_MONTH, start), days = period_number(PERIOD_DAY, start);
    figure label;
    snprintf(label.text, sizeof label.text, "%04d-%02d-%02d %02d:00", (int)(months / 12),
             (int)(months % 12 + 1), (int)(days - first_day_of(months) + 1),
             (int)((start - days * DAY) / HOUR));
    if (unit != PERIOD_HOUR)
        label.text[unit == PERIOD_MONTH ? strlen("2015-02") : strlen("2015-02-24")] = '\0';
    return label;
}
