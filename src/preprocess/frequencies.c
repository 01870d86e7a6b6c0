#include "preprocess/frequencies.h"

#include "support/error.h"
#include "support/memory.h"
#include "support/parallel.h"

enum { MOST_PARTS = 4, ROWS_PER_PART = 50000 };

ts_frequencies ts_frequency_columns(const ts_dataset *dataset, ts_rows rows) {
    ts_frequencies table = {.column_count = TS_MAX(2, dataset->class_count)};
    if (dataset->class_count == 0 && rows.count > 0) {
        for (size_t i = 0; i < rows.count; i++)
            table.mean_score += dataset->targets.at[rows.at[i]];
        table.mean_score /= (double)rows.count;
    }
    return table;
}

typedef struct {
    const ts_dataset *dataset;
    ts_rows rows;
    size_t part_count;
    ts_frequencies parts[MOST_PARTS]; /* a table for each thread */
} counting;

static uint32_t add_capped(uint32_t count, uint32_t more) {
    return count + TS_MIN(more, UINT32_MAX - count);
}

static bool count_part(void *context, size_t part, size_t worker, ts_error *error) {
    (void)worker;
    counting *job = context;
    const ts_dataset *dataset = job->dataset;
    ts_frequencies *table = &job->parts[part];
    size_t width = table->column_count, end = job->rows.count * (part + 1) / job->part_count;
    table->counts = ts_table_new(ts_term_count(dataset) * width, sizeof *table->counts);
    if (!table->counts)
        return ts_fail_memory(error);
    for (size_t i = job->rows.count * part / job->part_count; i < end; i++) {
        ts_row row = ts_row_at(dataset, job->rows.at[i]);
        uint32_t *column = table->counts + ts_column_of(table, dataset, job->rows.at[i]), scope = 0;
        for (size_t t = 0; t < row.count; t++) {
            uint32_t *count = &column[ts_next_term(&scope, row.entries[t]) * width];
            *count = add_capped(*count, 1);
        }
    }
    return true;
}

bool ts_count_frequencies(const ts_dataset *dataset, ts_rows rows, int threads,
                          ts_frequencies *table, ts_error *error) {
    *table = ts_frequency_columns(dataset, rows);
    size_t most = TS_MIN(MOST_PARTS, rows.count / ROWS_PER_PART + 1);
    counting job = {dataset, rows, TS_MIN(ts_thread_count(threads), most), {{0}}};
    for (size_t part = 0; part < job.part_count; part++)
        job.parts[part] = *table;
    bool ok = ts_parallel(job.part_count, job.part_count, count_part, &job, error);
    table->counts = job.parts[0].counts;
    for (size_t part = 1; part < job.part_count; part++) {
        for (size_t i = 0; ok && i < ts_term_count(dataset) * table->column_count; i++)
            table->counts[i] = add_capped(table->counts[i], job.parts[part].counts[i]);
        ts_table_free(job.parts[part].counts);
    }
    return ok;
}
