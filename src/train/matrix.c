#include "train/matrix.h"

#include "preprocess/ngrams.h"
#include "support/error.h"
#include "support/memory.h"

/* Until they are numbered, terms go by their own features. */
static bool list_terms(ts_matrix *matrix) {
    const ts_features *features = matrix->features;
    const ts_job *job = features->job;
    bool ok = TS_PUSH(matrix->row_starts, 0);
    for (size_t i = 0; ok && i < job->rows.count; i++) {
        ts_row row = ts_row_at(job->dataset, job->rows.at[i]);
        if (!(ok = TS_RESERVE(matrix->row_terms, row.count + ts_most_ngrams(row.count, 1))))
            break;
        uint32_t *terms = matrix->row_terms.at + matrix->row_terms.count, scope = 0;
        for (size_t t = 0; t < row.count; t++)
            *terms++ = TS_FIRST_TOKEN_FEATURE + ts_next_term(&scope, row.entries[t]);
        size_t ngram_count = ts_row_ngrams(features, row, terms);
        for (size_t t = 0; t < ngram_count; t++)
            terms[t] += features->first_ngram;
        matrix->row_terms.count += row.count + ngram_count;
        matrix->examples[i] = ts_example_of(features, job->rows.at[i]);
        ok = TS_PUSH(matrix->row_starts, matrix->row_terms.count);
    }
    return ok;
}

/* Turns each term's count in `numbers` into its number plus one, or 0 if it can be left out.
 * Adds the counts to `occurrences` for the features of the term's parts. */
static bool expand_terms(ts_matrix *matrix, uint32_t *numbers, uint8_t *occurrences) {
    const ts_features *features = matrix->features;
    if (!TS_PUSH(matrix->term_starts, 0))
        return false;
    for (uint32_t own = TS_FIRST_TOKEN_FEATURE; own < features->count; own++) {
        uint32_t frequency = numbers[own];
        if (frequency == 0)
            continue;
        if (!TS_RESERVE(matrix->term_parts, TS_MOST_PARTS))
            return false;
        ts_part *parts = matrix->term_parts.at + matrix->term_parts.count;
        size_t count = own < features->first_ngram
                           ? ts_term_parts(features, own - TS_FIRST_TOKEN_FEATURE, parts)
                           : ts_ngram_parts(features, own - features->first_ngram, parts);
        numbers[own] = 0;
        if (count == 1 && frequency < matrix->features->least_frequency)
            continue;
        for (size_t i = 0; i < count; i++)
            occurrences[parts[i].feature] =
                (uint8_t)TS_MIN(UINT8_MAX, (size_t)occurrences[parts[i].feature] + frequency);
        numbers[own] = (uint32_t)matrix->term_starts.count;
        if (!TS_PUSH(matrix->term_starts, matrix->term_parts.count += count))
            return false;
    }
    return true;
}

static void number_terms(ts_matrix *matrix, const uint32_t *numbers) {
    uint32_t *terms = matrix->row_terms.at;
    size_t kept = 0, at = 0;
    for (size_t row = 1; row <= matrix->row_count; row++) {
        for (; at < matrix->row_starts.at[row]; at++) {
            uint32_t number = numbers[terms[at]];
            terms[kept] = number - 1;
            kept += number > 0;
        }
        matrix->row_starts.at[row] = kept;
    }
}

/* In the order of first use, so that a pass over the terms reads the columns mostly in order. */
static bool number_columns(ts_matrix *matrix, const uint8_t *occurrences, uint32_t *numbers) {
    ts_part *parts = matrix->term_parts.at;
    size_t kept = 0, at = 0;
    for (size_t term = 1; term < matrix->term_starts.count; term++) {
        for (; at < matrix->term_starts.at[term]; at++) {
            ts_part part = parts[at];
            if (part.feature >= TS_FIRST_TOKEN_FEATURE &&
                occurrences[part.feature] < matrix->features->least_frequency)
                continue;
            if (!numbers[part.feature]) {
                if (!TS_PUSH(matrix->columns, part.feature))
                    return false;
                numbers[part.feature] = (uint32_t)matrix->columns.count;
            }
            parts[kept++] = (ts_part){numbers[part.feature] - 1, part.value};
        }
        matrix->term_starts.at[term] = kept;
    }
    return true;
}

bool ts_matrix_build(ts_matrix *matrix, const ts_features *features, ts_error *error) {
    size_t row_count = features->job->rows.count;
    *matrix = (ts_matrix){features, row_count, .examples = TS_NEW(ts_example, row_count)};
    uint32_t *numbers = ts_table_new(features->count, sizeof *numbers);
    uint8_t *occurrences = ts_table_new(features->count, sizeof *occurrences);
    bool ok = numbers && occurrences && matrix->examples && list_terms(matrix);
    for (size_t i = 0; ok && i < matrix->row_terms.count; i++)
        numbers[matrix->row_terms.at[i]]++;
    if ((ok = ok && expand_terms(matrix, numbers, occurrences))) {
        number_terms(matrix, numbers);
        memset(numbers, 0, features->count * sizeof *numbers);
        ok = number_columns(matrix, occurrences, numbers);
    }
    ts_table_free(numbers);
    ts_table_free(occurrences);
    return ok || ts_fail_memory(error);
}

void ts_matrix_free(ts_matrix *matrix) {
    free(matrix->examples);
    free(matrix->row_starts.at);
    free(matrix->row_terms.at);
    free(matrix->term_starts.at);
    free(matrix->term_parts.at);
    free(matrix->columns.at);
}
