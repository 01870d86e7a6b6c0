#include "report/summary.h"

#include "support/error.h"
#include "support/text.h"
#include "validate/metrics.h"

#include <math.h>

static size_t totals_per_group(const summary *sums) {
    return sums->value_count + sums->scores;
}

static bool start_group(summary *sums, group *fresh) {
    size_t width = totals_per_group(sums);
    if (!TS_RESERVE(sums->totals, width))
        return false;
    fresh->totals = sums->totals.count;
    memset(sums->totals.at + fresh->totals, 0, width * sizeof(double));
    sums->totals.count += width;
    return true;
}

bool summary_add(summary *sums, ts_text name, int64_t period_number, const double *values,
                 ts_error *error) {
    if (sums->unit != PERIOD_NONE)
        name = (ts_text){(const char *)&period_number, sizeof period_number};
    uint32_t id = ts_vocabulary_add(&sums->names, name, ts_hash(name), 0, error);
    if (id == TS_ABSENT)
        return error->status == TS_ERROR_LIMIT &&
               ts_fail(error, TS_ERROR_LIMIT, "more than %d groups; choose another column for --by",
                       TS_MAX_VOCABULARY);
    if (id == sums->groups.count) {
        group fresh = {.period_number = period_number};
        if (!start_group(sums, &fresh) || !TS_PUSH(sums->groups, fresh))
            return ts_fail_memory(error);
    }
    group *one = &sums->groups.at[id];
    double *totals = sums->totals.at + one->totals;
    one->rows++;
    for (size_t i = 0; i < sums->value_count; i++)
        totals[i] += values[i];
    if (sums->scores)
        totals[1] += values[0] * values[0];
    return true;
}

static int compare_groups(const void *left, const void *right) {
    const group *a = left, *b = right;
    if (a->period_number != b->period_number)
        return a->period_number < b->period_number ? -1 : 1;
    size_t common = TS_MIN(a->name.length, b->name.length);
    int order = common ? memcmp(a->name.data, b->name.data, common) : 0;
    return order ? order : (a->name.length > common) - (b->name.length > common);
}

bool summary_sort(summary *sums, ts_error *error) {
    if (!start_group(sums, &sums->all))
        return ts_fail_memory(error);
    for (size_t id = 0; id < sums->groups.count; id++) {
        group *one = &sums->groups.at[id];
        one->name = ts_token_text(&sums->names.list, id);
        sums->all.rows += one->rows;
        for (size_t i = 0; i < totals_per_group(sums); i++)
            sums->totals.at[sums->all.totals + i] += sums->totals.at[one->totals + i];
    }
    if (sums->groups.count)
        qsort(sums->groups.at, sums->groups.count, sizeof(group), compare_groups);
    return true;
}

void summary_free(summary *sums) {
    ts_vocabulary_free(&sums->names);
    free(sums->groups.at);
    free(sums->totals.at);
}

/* The 97.5th percentile of Student's t: a table, then its expansion around the normal one. */
static double student_quantile(size_t degrees) {
    static const double few[] = {NAN,      12.706205, 4.302653, 3.182446, 2.776445,
                                 2.570582, 2.446912,  2.364624, 2.306004, 2.262157};
    double d = (double)degrees;
    return degrees < TS_COUNT_OF(few) ? few[degrees]
                                      : 1.959964 + (2.372271 + (2.822499 + 2.555850 / d) / d) / d;
}

estimate summary_estimate(const summary *sums, const group *one, size_t value) {
    const double *totals = sums->totals.at + one->totals;
    double rows = (double)one->rows;
    estimate result = {.mean = totals[value] / rows};
    if (sums->scores) {
        double variance = fmax(0, totals[1] - totals[0] * result.mean) / (rows - 1);
        double margin = student_quantile(one->rows - 1) * sqrt(variance / rows);
        result.low = result.mean - margin;
        result.high = result.mean + margin;
    } else {
        /* A tweet either has the class or not, so the binomial interval covers both the choice of
         * tweets and the model's doubt about each. */
        ts_interval interval = ts_wilson_interval(result.mean, one->rows);
        result.low = interval.low;
        result.high = interval.high;
    }
    return result;
}

ts_text group_label(const summary *sums, const group *one, figure *storage) {
    if (sums->unit == PERIOD_NONE)
        return one->name;
    *storage = period_label(sums->unit, one->period_number);
    return ts_text_of(storage->text);
}
