#include "train/scaling.h"

#include <math.h>

/* Ratings and a base's outputs are few and trustworthy, so their penalty is light. */
static const float SHARED_SCALE = 1.5F;

enum { FEW_ROWS_BESIDE_A_BASE = 2000 };

/* For each term or column: its count in the rows of each class, then its sum of squares. */
static void count_terms(const ts_matrix *matrix, ts_rows rows, size_t classes, float *tallies) {
    const ts_job *job = matrix->features->job;
    ts_frequencies columns = matrix->features->frequencies;
    if (job->dataset->class_count == 0) { /* the mean of these rows, not of all */
        columns.mean_score = 0;
        for (size_t i = 0; i < rows.count; i++)
            columns.mean_score +=
                job->dataset->targets.at[job->rows.at[rows.at[i]]] / (double)rows.count;
    }
    for (size_t i = 0; i < rows.count; i++) {
        size_t row = rows.at[i], class = ts_column_of(&columns, job->dataset, job->rows.at[row]);
        const ts_example *example = &matrix->examples[row];
        for (size_t at = matrix->row_starts.at[row]; at < matrix->row_starts.at[row + 1]; at++) {
            float *tally = tallies + matrix->row_terms.at[at] * (classes + 1);
            tally[class]++;
            tally[classes] += example->weight * example->scale * example->scale;
        }
    }
}

static void count_columns(const ts_matrix *matrix, const float *term_tallies, size_t classes,
                          float *tallies) {
    for (size_t term = 0; term < ts_matrix_term_count(matrix); term++, term_tallies += classes + 1)
        for (size_t at = matrix->term_starts.at[term]; at < matrix->term_starts.at[term + 1];
             at++) {
            ts_part part = matrix->term_parts.at[at];
            float *tally = tallies + part.feature * (classes + 1);
            for (size_t k = 0; k < classes; k++)
                tally[k] += term_tallies[k];
            tally[classes] += term_tallies[classes] * part.value * part.value;
        }
}

/* A base knows more about rare words than a few rows can add, so there they get no advantage. */
static double rarity(const ts_matrix *matrix, double rows_per_occurrence) {
    bool leans_on_base =
        matrix->features->job->info.options.base && matrix->row_count < FEW_ROWS_BESIDE_A_BASE;
    return leans_on_base ? 1 : 1 + log(1 + rows_per_occurrence);
}

/* The log ratio of the feature's smoothed frequencies in the classes that have most and least. */
static double class_ratio(const float *counts, const double *class_shares, size_t classes) {
    double most = 0, least = INFINITY;
    for (size_t k = 0; k < classes; k++) {
        if (class_shares[k] == 0)
            continue;
        double frequency = counts[k] / class_shares[k] + (double)classes;
        most = frequency > most ? frequency : most;
        least = frequency < least ? frequency : least;
    }
    return log(most / least);
}

static void set_scales(const ts_matrix *matrix, const float *tallies, size_t classes,
                       size_t row_count, ts_scaling scaling, float *scales, float *squares) {
    double class_shares[TS_MAX_CLASSES] = {0}, total = 0, energy = 0;
    for (size_t column = 0; column < matrix->columns.count; column++)
        for (size_t k = 0; k < classes; k++) {
            class_shares[k] += tallies[column * (classes + 1) + k];
            total += tallies[column * (classes + 1) + k];
        }
    for (size_t k = 0; k < classes && total > 0; k++)
        class_shares[k] /= total;

    for (size_t column = 0; column < matrix->columns.count; column++) {
        const float *tally = tallies + column * (classes + 1);
        double count = 0;
        for (size_t k = 0; k < classes; k++)
            count += tally[k];
        uint32_t feature = matrix->columns.at[column];
        if (feature < TS_FIRST_TOKEN_FEATURE || count < (double)matrix->features->least_frequency)
            continue;
        double scale = scaling == TS_BY_RARITY ? rarity(matrix, (double)row_count / count)
                                               : class_ratio(tally, class_shares, classes);
        scales[column] = (float)scale;
        energy += scale * scale * tally[classes];
    }
    /* Rows get a mean square length of 1, so that one penalty suits either scaling. */
    float norm = energy > 0 ? (float)sqrt((double)row_count / energy) : 0;
    for (size_t column = 0; column < matrix->columns.count; column++) {
        bool is_shared = matrix->columns.at[column] < TS_FIRST_TOKEN_FEATURE;
        scales[column] = is_shared ? SHARED_SCALE : scales[column] * norm;
        squares[column] =
            scales[column] * scales[column] * tallies[column * (classes + 1) + classes];
    }
}

bool ts_scale_columns(const ts_matrix *matrix, ts_rows rows, ts_scaling scaling, float *scales,
                      float *squares) {
    size_t classes = matrix->features->frequencies.column_count;
    float *term_tallies = TS_NEW(float, ts_matrix_term_count(matrix) * (classes + 1));
    float *tallies = TS_NEW(float, matrix->columns.count *(classes + 1));
    bool ok = term_tallies && tallies;
    if (ok) {
        count_terms(matrix, rows, classes, term_tallies);
        count_columns(matrix, term_tallies, classes, tallies);
        set_scales(matrix, tallies, classes, rows.count, scaling, scales, squares);
    }
    free(term_tallies);
    free(tallies);
    return ok;
}
