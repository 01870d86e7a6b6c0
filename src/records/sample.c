#include "records/sample.h"

#include "records/names.h"

#include <ctype.h>

enum { SAMPLE_ROWS = 200 };

static bool add_row(ts_sample *sample, ts_frame frame) {
    ts_sample_row row = {.frame = frame, .first_cell = sample->cells.count};
    for (ts_text rest = frame.raw; rest.data && row.width <= TS_MAX_COLUMNS; row.width++) {
        ts_text cell =
            ts_unquote(sample->dialect, &sample->arena, ts_take_cell(sample->dialect, &rest));
        if (!cell.data || !TS_PUSH(sample->cells, cell))
            return false;
        row.filled += cell.length > 0;
    }
    if (row.filled)
        return TS_PUSH(sample->rows, row);
    sample->cells.count = row.first_cell;
    return true;
}

/* Of widths that are equally common, the first that is not a title's single cell. */
static size_t usual_width(const ts_sample *sample) {
    size_t best = 1, best_count = 0;
    for (size_t row = 0; row < sample->rows.count; row++) {
        size_t width = sample->rows.at[row].width, count = 0;
        for (size_t other = row; other < sample->rows.count; other++)
            count += sample->rows.at[other].width == width;
        if (count > best_count || (count == best_count && best == 1)) {
            best = width;
            best_count = count;
        }
    }
    return best;
}

bool ts_sample_split(ts_sample *sample, ts_dialect dialect, ts_unread input) {
    *sample = (ts_sample){.dialect = dialect};
    size_t lines = 0, broken = 0;
    for (ts_frame frame; input.next < input.end && sample->rows.count + broken < SAMPLE_ROWS;
         input.next = frame.next) {
        if (!ts_frame_row(dialect, input, &frame))
            break;
        frame.lines = lines += frame.lines;
        broken += frame.problem != NULL;
        if (!frame.problem && !add_row(sample, frame))
            return false;
    }
    sample->dialect.width = sample->usual_width = usual_width(sample);
    return true;
}

void ts_sample_free(ts_sample *sample) {
    free(sample->rows.at);
    free(sample->cells.at);
    ts_arena_free(&sample->arena);
    *sample = (ts_sample){0};
}

ts_text ts_sample_cell(const ts_sample *sample, size_t row, size_t column) {
    const ts_sample_row *found = &sample->rows.at[row];
    return column < found->width ? sample->cells.at[found->first_cell + column] : ts_text_of("");
}

bool ts_sample_recurs(const ts_sample *sample, size_t row, size_t column) {
    ts_text cell = ts_sample_cell(sample, row, column);
    for (size_t later = row + 1; cell.length && later < sample->rows.count; later++)
        if (ts_same_bytes(cell, ts_sample_cell(sample, later, column)) &&
            !ts_same_bytes(sample->rows.at[row].frame.raw, sample->rows.at[later].frame.raw))
            return true;
    return false;
}

bool ts_is_number(ts_text cell) {
    size_t digits = 0;
    for (size_t i = 0; i < cell.length; i++) {
        if (isdigit((unsigned char)cell.data[i]))
            digits++;
        else if (!strchr(digits ? "+-.,eE" : "+-.", cell.data[i]))
            return false;
    }
    return digits > 0;
}

bool ts_is_value(ts_text cell) {
    return ts_is_number(cell) || ts_sentiment_name(cell);
}
