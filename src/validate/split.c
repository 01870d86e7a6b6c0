#include "validate/split.h"

#include "support/error.h"
#include "support/random.h"

#include <math.h>

enum { MOST_PARTS = TS_MAX_FOLDS + 1 };

typedef struct {
    const ts_dataset *dataset;
    size_t part_count;                        /* the folds, then the rest */
    int32_t room[TS_MAX_CLASSES][MOST_PARTS]; /* rows that each part still lacks */
    uint32_t *group_sizes;                    /* by original row */
    uint8_t *parts;                           /* by original row: its part plus one, once dealt */
    uint64_t random;
} dealer;

static void set_quotas(dealer *deal, ts_rows rows, ts_fold fold) {
    int32_t class_sizes[TS_MAX_CLASSES] = {0};
    for (size_t i = 0; i < rows.count; i++) {
        class_sizes[ts_class_of(deal->dataset, rows.at[i])]++;
        deal->group_sizes[deal->dataset->originals[rows.at[i]]]++;
    }
    /* What rounding owes one fold is made up in the next class, to keep the folds even. */
    double owed[MOST_PARTS] = {0};
    for (size_t k = 0; k < TS_MAX_CLASSES && fold.count > 0; k++) {
        int32_t left = class_sizes[k];
        double carried = 0;
        for (size_t part = 0; part < fold.count && class_sizes[k] > 0; part++) {
            owed[part] += fold.share * class_sizes[k];
            int32_t quota = (int32_t)TS_MAX(0, TS_MIN(left, lround(owed[part] + carried + 1e-7)));
            owed[part] -= quota;
            carried += fold.share * class_sizes[k] - quota;
            left -= deal->room[k][part] = quota;
        }
        bool has_rest = fold.share * (double)fold.count < 1 - 1e-9;
        deal->room[k][has_rest ? fold.count : fold.count - 1] += left;
    }
}

/* At random among the parts with room for the group, in proportion to that room. */
static size_t choose_part(dealer *deal, const int32_t *room, int32_t group_size) {
    size_t total = 0, roomiest = deal->part_count - 1;
    for (size_t part = 0; part < deal->part_count; part++) {
        total += room[part] >= group_size ? (size_t)room[part] : 0;
        roomiest = room[part] > room[roomiest] ? part : roomiest;
    }
    int64_t ticket = (int64_t)ts_random_below(&deal->random, total);
    for (size_t part = 0; part < deal->part_count; part++)
        if (room[part] >= group_size && (ticket -= room[part]) < 0)
            return part;
    return roomiest;
}

static void deal_rows(dealer *deal, ts_rows rows, bool with_copies) {
    for (size_t i = 0; i < rows.count; i++) {
        uint32_t original = deal->dataset->originals[rows.at[i]];
        int32_t group_size = (int32_t)deal->group_sizes[original];
        if ((group_size > 1) != with_copies)
            continue;
        int32_t *room = deal->room[ts_class_of(deal->dataset, rows.at[i])];
        if (!deal->parts[original])
            deal->parts[original] = (uint8_t)(1 + choose_part(deal, room, group_size));
        room[deal->parts[original] - 1]--;
    }
}

static bool allocate(ts_split *split, size_t most_kept, size_t most_held, ts_error *error) {
    *split = (ts_split){{TS_NEW(uint32_t, most_kept), 0}, {TS_NEW(uint32_t, most_held), 0}};
    if (split->kept.at && split->held.at)
        return true;
    ts_split_free(split);
    return ts_fail_memory(error);
}

bool ts_split_rows(const ts_dataset *dataset, ts_rows rows, ts_fold fold, ts_split *split,
                   ts_error *error) {
    dealer deal = {.dataset = dataset,
                   .part_count = fold.count + 1,
                   .group_sizes = TS_NEW(uint32_t, ts_row_count(dataset)),
                   .parts = TS_NEW(uint8_t, ts_row_count(dataset)),
                   .random = (uint64_t)fold.seed};
    *split = (ts_split){0};
    bool ok = deal.group_sizes && deal.parts ? allocate(split, rows.count, rows.count, error)
                                             : ts_fail_memory(error);
    if (ok) {
        set_quotas(&deal, rows, fold);
        deal_rows(&deal, rows, true);
        deal_rows(&deal, rows, false); /* last, to fill the quotas exactly */
        for (size_t i = 0; i < rows.count; i++) {
            bool held = deal.parts[dataset->originals[rows.at[i]]] == fold.index + 1;
            ts_rows *side = held ? &split->held : &split->kept;
            side->at[side->count++] = rows.at[i];
        }
    }
    free(deal.group_sizes);
    free(deal.parts);
    return ok;
}

bool ts_split_at(const ts_dataset *dataset, size_t first_held, ts_split *split, ts_error *error) {
    if (!allocate(split, first_held, ts_row_count(dataset) - first_held, error))
        return false;
    for (uint32_t row = 0; row < ts_row_count(dataset); row++) {
        ts_rows *side = row < first_held ? &split->kept : &split->held;
        side->at[side->count++] = row;
    }
    return true;
}

void ts_split_free(ts_split *split) {
    free(split->kept.at);
    free(split->held.at);
    *split = (ts_split){0};
}
