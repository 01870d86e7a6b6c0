#include "train/sparse_regression.h"

#include "support/error.h"
#include "support/width.h"
#include "train/solvers.h"

#include <math.h>

static float *bias_of(const ts_sparse_fit *fit, float *per_column) {
    return per_column + fit->matrix->columns.count * fit->matrix->features->width;
}

TS_SPECIALISED void expand_weights(ts_sparse_fit *fit, size_t width) {
    const ts_matrix *matrix = fit->matrix;
    const ts_part *part = matrix->term_parts.at;
    for (size_t term = 0; term < ts_matrix_term_count(matrix); term++) {
        float sums[TS_MAX_CLASSES];
        for (size_t o = 0; o < width; o++)
            sums[o] = 0;
        for (; part < matrix->term_parts.at + matrix->term_starts.at[term + 1]; part++)
            for (size_t o = 0; o < width; o++)
                sums[o] += part->value * fit->weights[part->feature * width + o];
        memcpy(fit->term_weights + term * width, sums, width * sizeof *sums);
    }
}

TS_SPECIALISED void row_outputs(const ts_sparse_fit *fit, size_t row, size_t width,
                                double *outputs) {
    const ts_matrix *matrix = fit->matrix;
    float sums[TS_MAX_CLASSES];
    for (size_t o = 0; o < width; o++)
        sums[o] = 0;
    for (size_t at = matrix->row_starts.at[row]; at < matrix->row_starts.at[row + 1]; at++)
        for (size_t o = 0; o < width; o++)
            sums[o] += fit->term_weights[matrix->row_terms.at[at] * width + o];
    for (size_t o = 0; o < width; o++)
        outputs[o] = bias_of(fit, fit->weights)[o] + matrix->examples[row].scale * sums[o];
}

TS_SPECIALISED double add_rows(ts_sparse_fit *fit, size_t width) {
    const ts_matrix *matrix = fit->matrix;
    double total = 0, bias_gradient[TS_MAX_CLASSES] = {0};
    for (size_t i = 0; i < fit->rows.count; i++) {
        size_t row = fit->rows.at[i];
        double outputs[TS_MAX_CLASSES], gradient[TS_MAX_CLASSES], loss;
        float scaled[TS_MAX_CLASSES];
        row_outputs(fit, row, width, outputs);
        ts_example_loss(matrix->features, &matrix->examples[row], outputs, &loss, gradient);
        total += loss;
        for (size_t o = 0; o < width; o++) {
            bias_gradient[o] += gradient[o];
            scaled[o] = (float)gradient[o] * matrix->examples[row].scale;
        }
        for (size_t at = matrix->row_starts.at[row]; at < matrix->row_starts.at[row + 1]; at++)
            for (size_t o = 0; o < width; o++)
                fit->term_gradient[matrix->row_terms.at[at] * width + o] += scaled[o];
    }
    for (size_t o = 0; o < width; o++)
        bias_of(fit, fit->column_gradient)[o] = (float)bias_gradient[o];
    return total;
}

TS_SPECIALISED void collect_gradient(ts_sparse_fit *fit, size_t width) {
    const ts_matrix *matrix = fit->matrix;
    const ts_part *part = matrix->term_parts.at;
    for (size_t term = 0; term < ts_matrix_term_count(matrix); term++) {
        float gradient[TS_MAX_CLASSES];
        memcpy(gradient, fit->term_gradient + term * width, width * sizeof *gradient);
        for (; part < matrix->term_parts.at + matrix->term_starts.at[term + 1]; part++) {
            ts_part each = *part;
            for (size_t o = 0; o < width; o++)
                fit->column_gradient[each.feature * width + o] += each.value * gradient[o];
        }
    }
}

TS_SPECIALISED void set_weights(ts_sparse_fit *fit, const double *theta, size_t width) {
    for (size_t column = 0; column <= fit->matrix->columns.count; column++)
        for (size_t o = 0; o < width; o++)
            fit->weights[column * width + o] =
                (float)theta[column * width + o] * fit->steps[column];
    expand_weights(fit, width);
}

TS_SPECIALISED double cost_and_gradient(ts_sparse_fit *fit, const double *theta, double *gradient,
                                        size_t width) {
    const ts_matrix *matrix = fit->matrix;
    memset(fit->term_gradient, 0, ts_matrix_term_count(matrix) * width * sizeof(float));
    memset(fit->column_gradient, 0, ts_sparse_weight_count(matrix) * sizeof(float));
    set_weights(fit, theta, width);
    double cost = add_rows(fit, width);
    collect_gradient(fit, width);

    for (size_t column = 0; column <= matrix->columns.count; column++) {
        float step = fit->steps[column], scale = fit->scales[column]; /* the bias has no scale */
        float ratio = scale > 0 ? step / scale : 0;
        double penalty = fit->penalty * ratio * ratio, squares = 0;
        for (size_t i = column * width; i < (column + 1) * width; i++) {
            gradient[i] = fit->column_gradient[i] * step + penalty * theta[i];
            squares += theta[i] * theta[i];
        }
        cost += penalty * squares / 2;
    }
    return cost;
}

double ts_sparse_cost_and_gradient(ts_sparse_fit *fit, const double *theta, double *gradient) {
    return TS_WITH_WIDTH(fit->matrix->features->width,
                         cost_and_gradient(fit, theta, gradient, width));
}

void ts_sparse_outputs(const ts_sparse_fit *fit, size_t row, double *outputs) {
    row_outputs(fit, row, fit->matrix->features->width, outputs);
}

static bool evaluate(void *fit, const double *theta, double *cost, double *gradient,
                     ts_error *error) {
    (void)error;
    *cost = ts_sparse_cost_and_gradient(fit, theta, gradient);
    return true;
}

static bool after_step(void *context, int step, double cost, ts_error *error) {
    (void)step;
    const ts_sparse_fit *fit = context;
    const ts_features *features = fit->matrix->features;
    cost *= features->target_spread * features->target_spread / (double)fit->rows.count;
    return (!fit->costs || TS_PUSH(*fit->costs, cost) || ts_fail_memory(error)) &&
           ts_note_progress(features->job, fit->progress, error);
}

/* The solver sees each column divided by roughly the root of the cost's curvature along it. That
 * moves no minimum, and takes it there in fewer steps. */
static void set_steps(ts_sparse_fit *fit) {
    size_t bias = fit->matrix->columns.count;
    double curvature = fit->matrix->features->job->dataset->class_count ? 0.2 : 1;
    for (size_t column = 0; column < bias; column++)
        fit->steps[column] = fit->scales[column] /
                             (float)sqrt(fit->penalty + curvature * fit->squares[column] + 1e-9);
    fit->steps[bias] = 1 / (float)sqrt(curvature * (double)fit->rows.count);
}

bool ts_sparse_minimize(ts_sparse_fit *fit, double penalty, double tolerance, int most_steps,
                        ts_error *error) {
    size_t width = fit->matrix->features->width, size = ts_sparse_weight_count(fit->matrix);
    double *theta = TS_NEW(double, size);
    if (!theta)
        return ts_fail_memory(error);
    fit->penalty = penalty;
    set_steps(fit);
    for (size_t column = 0; column <= fit->matrix->columns.count; column++)
        for (size_t i = column * width; fit->steps[column] > 0 && i < (column + 1) * width; i++)
            theta[i] = fit->weights[i] / fit->steps[column];
    ts_objective objective = {size, evaluate, after_step, fit};
    bool ok = ts_minimize(&objective, tolerance, most_steps, theta, error);
    set_weights(fit, theta, width);
    free(theta);
    return ok;
}

bool ts_sparse_fit_init(ts_sparse_fit *fit, const ts_matrix *matrix, ts_rows rows,
                        ts_scaling scaling, ts_error *error) {
    size_t columns = matrix->columns.count + 1, weights = ts_sparse_weight_count(matrix);
    size_t term_weights = ts_matrix_term_count(matrix) * matrix->features->width;
    float *block = TS_NEW(float, 3 * columns + 2 * weights + 2 * term_weights);
    *fit = (ts_sparse_fit){matrix, rows, .scales = block};
    if (!block)
        return ts_fail_memory(error);
    fit->squares = fit->scales + columns;
    fit->steps = fit->squares + columns;
    fit->weights = fit->steps + columns;
    fit->column_gradient = fit->weights + weights;
    fit->term_weights = fit->column_gradient + weights;
    fit->term_gradient = fit->term_weights + term_weights;
    return ts_scale_columns(matrix, rows, scaling, fit->scales, fit->squares) ||
           ts_fail_memory(error);
}

void ts_sparse_fit_free(ts_sparse_fit *fit) {
    free(fit->scales);
    fit->scales = NULL;
}
