/* Finds rows that repeat an earlier row. */
#include "validate/split.h"

#include "support/error.h"
#include "support/memory.h"
#include "support/parallel.h"
#include "support/text.h"

enum { ROWS_PER_TASK = 1 << 15, PREFETCH_AHEAD = 16 };

typedef struct {
    const ts_dataset *dataset;
    uint32_t retweet_mark, colon;
    uint64_t *hashes;
} hashing;

static ts_row without_retweet_mark(const hashing *job, ts_row row) {
    const ts_token_list *tokens = &job->dataset->vocabulary.list;
    if (row.count < 4 || ts_id_of(row.entries[0]) != job->retweet_mark ||
        ts_kind_of(ts_token_text(tokens, ts_id_of(row.entries[1]))) != TS_HANDLE)
        return row;
    size_t skipped = ts_id_of(row.entries[2]) == job->colon ? 3 : 2;
    return (ts_row){row.entries + skipped, row.count - skipped};
}

static bool hash_rows(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker, (void)error;
    hashing *job = context;
    size_t end = TS_MIN((task + 1) * ROWS_PER_TASK, ts_row_count(job->dataset));
    for (size_t i = task * ROWS_PER_TASK; i < end; i++) {
        ts_row row = without_retweet_mark(job, ts_row_at(job->dataset, i));
        job->hashes[i] =
            ts_hash((ts_text){(const char *)row.entries, row.count * sizeof(ts_entry)});
    }
    return true;
}

/* A slot holds the upper half of a row's hash, and the row's number plus one. */
static void match_hashes(const uint64_t *hashes, size_t count, uint64_t *slots, size_t slot_count,
                         uint32_t *originals) {
    for (size_t row = 0; row < count; row++) {
        if (row + PREFETCH_AHEAD < count)
            __builtin_prefetch(
                &slots[(hashes[row + PREFETCH_AHEAD] & UINT32_MAX) * slot_count >> 32]);
        size_t at = (hashes[row] & UINT32_MAX) * slot_count >> 32;
        while (slots[at] && (slots[at] >> 32 != hashes[row] >> 32 ||
                             hashes[(uint32_t)slots[at] - 1] != hashes[row]))
            at = at + 1 < slot_count ? at + 1 : 0;
        if (!slots[at])
            slots[at] = hashes[row] >> 32 << 32 | (row + 1);
        originals[row] = (uint32_t)slots[at] - 1;
    }
}

bool ts_find_copies(ts_dataset *dataset, int threads, ts_error *error) {
    size_t count = ts_row_count(dataset), slot_count = 2 * count + 1;
    hashing job = {dataset, ts_vocabulary_find(&dataset->vocabulary, ts_hash(ts_text_of("rt"))),
                   ts_vocabulary_find(&dataset->vocabulary, ts_hash(ts_text_of(":"))),
                   ts_table_new(count, sizeof(uint64_t))};
    uint64_t *slots = ts_table_new(slot_count, sizeof *slots);
    dataset->originals = TS_NEW(uint32_t, count);
    bool ok = (job.hashes && slots && dataset->originals) || ts_fail_memory(error);
    ok = ok &&
         ts_parallel(ts_thread_count(threads), count / ROWS_PER_TASK + 1, hash_rows, &job, error);
    if (ok)
        match_hashes(job.hashes, count, slots, slot_count, dataset->originals);
    ts_table_free(job.hashes);
    ts_table_free(slots);
    return ok;
}
