#include "preprocess/frequencies.h"

#include "support/error.h"
#include "support/memory.h"

ts_frequencies ts_frequency_columns(const ts_dataset *dataset, ts_rows rows) {
    ts_frequencies table = {.column_count = TS_MAX(2, dataset->class_count)};
    if (dataset->class_count == 0 && rows.count > 0) {
        for (size_t i = 0; i < rows.count; i++)
            table.mean_score += dataset->targets.at[rows.at[i]];
        table.mean_score /= (double)rows.count;
    }
    return table;
}

bool ts_count_frequencies(const ts_dataset *dataset, ts_rows rows, ts_frequencies *table,
                          ts_error *error) {
    *table = ts_frequency_columns(dataset, rows);
    size_t width = table->column_count;
    table->counts = ts_table_new(ts_term_count(dataset) * width, sizeof *table->counts);
    if (!table->counts)
        return ts_fail_memory(error);
    for (size_t i = 0; i < rows.count; i++) {
        ts_row row = ts_row_at(dataset, rows.at[i]);
        uint32_t *column = table->counts + ts_column_of(table, dataset, rows.at[i]), scope = 0;
        for (size_t t = 0; t < row.count; t++) {
            uint32_t *count = &column[ts_next_term(&scope, row.entries[t]) * width];
            *count += *count < UINT32_MAX;
        }
    }
    return true;
}
