#include "validate/metrics.h"

#include "support/sort.h"

#include <math.h>

ts_interval ts_wilson_interval(double share, size_t rows) {
    const double z = 1.959963984540054;
    double n = (double)rows, pull = z * z / n;
    double centre = (share + pull / 2) / (1 + pull);
    double reach = z * sqrt(fmax(0, share * (1 - share) / n + pull / (4 * n))) / (1 + pull);
    return (ts_interval){fmax(0, centre - reach), fmin(1, centre + reach)};
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

static void measure_classes(size_t class_count, ts_metrics *metrics) {
    double right = 0, commonest = 0, present = 0, precision = 0, recall = 0, f1 = 0;
    for (size_t k = 0; k < class_count; k++) {
        double hits = (double)metrics->confusion[k][k], actual = 0, predicted = 0;
        for (size_t other = 0; other < class_count; other++) {
            actual += (double)metrics->confusion[k][other];
            predicted += (double)metrics->confusion[other][k];
        }
        ts_class_metrics *class = &metrics->classes[k];
        *class = (ts_class_metrics){(size_t)actual, ratio(hits, predicted), ratio(hits, actual),
                                    ratio(2 * hits, actual + predicted)};
        precision += class->precision;
        recall += class->recall;
        f1 += class->f1;
        present += actual + predicted > 0;
        right += hits;
        commonest = fmax(commonest, actual);
    }
    double rows = (double)metrics->rows;
    metrics->accuracy = right / rows;
    metrics->error = (rows - right) / rows;
    metrics->baseline = commonest / rows;
    metrics->macro_precision = precision / present;
    metrics->macro_recall = recall / present;
    metrics->macro_f1 = f1 / present;
    ts_interval interval = ts_wilson_interval(metrics->accuracy, metrics->rows);
    metrics->accuracy_low = interval.low;
    metrics->accuracy_high = interval.high;
}

static void measure_labels(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes,
                           ts_metrics *metrics) {
    for (size_t i = 0; i < rows.count; i++) {
        size_t actual = ts_class_of(dataset, rows.at[i]), predicted = (size_t)outcomes[i].label;
        metrics->confusion[actual][predicted]++;
        size_t tenth = (size_t)(outcomes[i].value * TS_CALIBRATION_BINS);
        ts_calibration_bin *bin = &metrics->calibration[TS_MIN(tenth, TS_CALIBRATION_BINS - 1)];
        bin->rows++;
        bin->confidence += outcomes[i].value;
        bin->accuracy += actual == predicted;
    }
    metrics->calibration_error = 0;
    for (size_t i = 0; i < TS_CALIBRATION_BINS; i++) {
        ts_calibration_bin *bin = &metrics->calibration[i];
        metrics->calibration_error += fabs(bin->confidence - bin->accuracy) / (double)rows.count;
        bin->confidence = ratio(bin->confidence, (double)bin->rows);
        bin->accuracy = ratio(bin->accuracy, (double)bin->rows);
    }
    measure_classes(dataset->class_count, metrics);
}

static double pearson(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes) {
    /* Measured from the first row, so that a constant gives exactly no variance. */
    double x0 = outcomes[0].value, y0 = dataset->targets.at[rows.at[0]], n = (double)rows.count;
    double x_sum = 0, y_sum = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double x = outcomes[i].value - x0, y = dataset->targets.at[rows.at[i]] - y0;
        x_sum += x;
        y_sum += y;
        xx += x * x;
        yy += y * y;
        xy += x * y;
    }
    double spread = sqrt((xx - x_sum * x_sum / n) * (yy - y_sum * y_sum / n));
    return spread > 0 ? (xy - x_sum * y_sum / n) / spread : NAN;
}

void ts_measure(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes,
                ts_metrics *metrics) {
    memset(metrics, 0, sizeof *metrics);
    metrics->rows = rows.count;
    metrics->loss = metrics->accuracy = metrics->error = metrics->baseline = NAN;
    metrics->accuracy_low = metrics->accuracy_high = metrics->calibration_error = NAN;
    metrics->macro_precision = metrics->macro_recall = metrics->macro_f1 = NAN;
    metrics->auc = metrics->pearson = NAN;
    if (rows.count == 0)
        return;

    double loss = 0;
    for (size_t i = 0; i < rows.count; i++)
        loss += outcomes[i].loss;
    metrics->loss = loss / (double)rows.count;
    if (dataset->class_count)
        measure_labels(dataset, rows, outcomes, metrics);
    else
        metrics->pearson = pearson(dataset, rows, outcomes);
}

/* The chance that a positive row has a higher h than a negative one, with ties as a half. */
bool ts_measure_auc(const ts_dataset *dataset, ts_rows rows, const ts_outcome *outcomes,
                    double *auc) {
    ts_ranked *ranked = TS_NEW(ts_ranked, rows.count);
    for (size_t i = 0; ranked && i < rows.count; i++)
        ranked[i] = (ts_ranked){outcomes[i].label ? outcomes[i].value : 1 - outcomes[i].value,
                                ts_class_of(dataset, rows.at[i])};
    bool ok = ranked && ts_sort_ascending(ranked, rows.count);

    double seen[2] = {0}, wins = 0;
    for (size_t first = 0, end = 0; ok && first < rows.count; first = end) {
        double tied[2] = {0};
        for (; end < rows.count && ranked[end].key == ranked[first].key; end++)
            tied[ranked[end].payload]++;
        wins += tied[1] * (seen[0] + tied[0] / 2);
        seen[0] += tied[0];
        seen[1] += tied[1];
    }
    *auc = seen[0] > 0 && seen[1] > 0 ? wins / (seen[0] * seen[1]) : NAN;
    free(ranked);
    return ok;
}
