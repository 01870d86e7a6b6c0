/* Works in rounds. Threads encode slices of rows while the vocabulary stands still; then one
 * thread adds the new tokens in row order, so that ids do not depend on who encoded what. */
#include "preprocess/dataset.h"

#include "preprocess/encoder.h"
#include "support/error.h"
#include "support/parallel.h"

#include <math.h>

enum { SLICE_ROWS = 512, ROUND_SLICES = 64, FIRST_ROUND_ROWS = 2048, PREFETCH_AHEAD = 8 };
enum { USUAL_TEXT_BYTES = 1024, BYTES_PER_TOKEN = 4 };

static const double LARGEST_SCORE = 1e15;

typedef struct {
    TS_ARRAY(ts_entry) entries; /* a provisional one stands for the next of new_tokens */
    size_t ends[SLICE_ROWS];
    ts_token_list new_tokens;
} slice;

typedef struct {
    const ts_vocabulary *vocabulary;
    ts_encoder *encoder;
    slice *slice;
} worker;

struct ts_loader {
    ts_dataset *dataset;
    ts_options options;
    ts_word_lists lists;
    const ts_text *texts; /* of this round */
    const double *targets;
    size_t text_count;
    slice slices[ROUND_SLICES];
    worker workers[ROUND_SLICES];
};

static bool encode_ids(void *context, const ts_token_list *list, uint32_t *entries) {
    worker *self = context;
    const ts_token *tokens = list->tokens.at;
    for (size_t i = 0; i < list->tokens.count; i++)
        ts_vocabulary_prefetch(self->vocabulary, tokens[i].hash);
    for (size_t i = 0; i < list->tokens.count; i++) {
        uint32_t id = ts_vocabulary_find(self->vocabulary, tokens[i].hash);
        entries[i] = (id == TS_ABSENT ? TS_PROVISIONAL : id << TS_ENTRY_SHIFT) |
                     (tokens[i].key & TS_KEY_FLAGS);
        if (id == TS_ABSENT && !ts_token_list_add(&self->slice->new_tokens, ts_token_text(list, i),
                                                  tokens[i].hash, tokens[i].key))
            return false;
    }
    return true;
}

static bool start_worker(ts_loader *loader, worker *self, ts_error *error) {
    if (self->encoder)
        return true;
    ts_encoding encoding = {1, true, encode_ids, self};
    self->vocabulary = &loader->dataset->vocabulary;
    self->encoder = ts_encoder_new(&loader->options, &loader->lists, encoding, error);
    return self->encoder != NULL;
}

static size_t rows_in_slice(const ts_loader *loader, size_t index) {
    return TS_MIN(SLICE_ROWS, loader->text_count - index * SLICE_ROWS);
}

static bool encode_slice(ts_loader *loader, size_t index, worker *self, ts_error *error) {
    if (!start_worker(loader, self, error))
        return false;
    slice *out = self->slice = &loader->slices[index];
    out->entries.count = 0;
    ts_token_list_clear(&out->new_tokens);

    const ts_text *texts = loader->texts + index * SLICE_ROWS;
    for (size_t row = 0, count = rows_in_slice(loader, index); row < count;) {
        const ts_encoded *batch = ts_encode(self->encoder, texts + row, count - row, error);
        if (!batch)
            return false;
        size_t entry_count = batch->starts[batch->count];
        if (!TS_RESERVE(out->entries, entry_count))
            return ts_fail_memory(error);
        memcpy(out->entries.at + out->entries.count, batch->items, entry_count * sizeof(ts_entry));
        for (size_t i = 0; i < batch->count; i++)
            out->ends[row++] = out->entries.count + batch->starts[i + 1];
        out->entries.count += entry_count;
    }
    return true;
}

/* Reserves the round's rows and writes their targets, for append_slice() to count. The first write
 * to a page is slow, so it also clears the rest while other threads have work to do. */
static bool make_room(ts_loader *loader) {
    ts_dataset *dataset = loader->dataset;
    size_t rows = loader->text_count, likely_entries = 0;
    for (size_t i = 0; i < rows; i++)
        likely_entries += TS_MIN(loader->texts[i].length, USUAL_TEXT_BYTES) / BYTES_PER_TOKEN;
    if (!TS_RESERVE(dataset->entries, likely_entries) || !TS_RESERVE(dataset->starts, rows) ||
        !TS_RESERVE(dataset->targets, rows))
        return false;
    memset(dataset->entries.at + dataset->entries.count, 0, likely_entries * sizeof(ts_entry));
    memset(dataset->starts.at + dataset->starts.count, 0, rows * sizeof(size_t));
    memcpy(dataset->targets.at + dataset->targets.count, loader->targets, rows * sizeof(double));
    return true;
}

static bool run_task(void *context, size_t task, size_t worker_index, ts_error *error) {
    ts_loader *loader = context;
    return task == 0 ? make_room(loader) || ts_fail_memory(error)
                     : encode_slice(loader, task - 1, &loader->workers[worker_index], error);
}

static bool number_new_tokens(ts_vocabulary *vocabulary, const ts_token_list *list, ts_entry *entry,
                              ts_error *error) {
    const ts_token *tokens = list->tokens.at;
    for (size_t i = 0; i < list->tokens.count; i++) {
        if (i + PREFETCH_AHEAD < list->tokens.count)
            ts_vocabulary_prefetch(vocabulary, tokens[i + PREFETCH_AHEAD].hash);
        uint32_t id = ts_vocabulary_add(vocabulary, ts_token_text(list, i), tokens[i].hash,
                                        tokens[i].key, error);
        if (id == TS_ABSENT)
            return false;
        while (!(*entry & TS_PROVISIONAL))
            entry++;
        *entry = id << TS_ENTRY_SHIFT | (*entry & TS_KEY_FLAGS);
    }
    return true;
}

static bool append_slice(ts_dataset *dataset, slice *from, size_t row_count, ts_error *error) {
    if (!number_new_tokens(&dataset->vocabulary, &from->new_tokens, from->entries.at, error))
        return false;
    if (!TS_RESERVE(dataset->entries, from->entries.count))
        return ts_fail_memory(error);
    memcpy(dataset->entries.at + dataset->entries.count, from->entries.at,
           from->entries.count * sizeof(ts_entry));
    for (size_t row = 0; row < row_count; row++)
        dataset->starts.at[dataset->starts.count++] = dataset->entries.count + from->ends[row];
    dataset->entries.count += from->entries.count;
    dataset->targets.count += row_count;
    return true;
}

static bool check_target(double target, bool is_score, ts_error *error) {
    if (is_score)
        return fabs(target) <= LARGEST_SCORE ||
               ts_fail(error, TS_ERROR_DATA, "a score is not a number between -1e15 and 1e15");
    if (target >= TS_MAX_CLASSES)
        return ts_fail(error, TS_ERROR_LIMIT, "there are more than %d classes", TS_MAX_CLASSES);
    return (target >= 0 && target == (int)target) ||
           ts_fail(error, TS_ERROR_ARGUMENT, "a class number is not a whole number from 0");
}

static bool add_round(ts_loader *loader, ts_error *error) {
    size_t slice_count = (loader->text_count + SLICE_ROWS - 1) / SLICE_ROWS;
    for (size_t i = 0; i < loader->text_count; i++)
        if (!check_target(loader->targets[i], loader->options.scores, error))
            return false;
    size_t threads = TS_MIN(ts_thread_count(loader->options.threads), slice_count);
    if (!ts_parallel(threads, 1 + slice_count, run_task, loader, error))
        return false;
    for (size_t i = 0; i < slice_count; i++)
        if (!append_slice(loader->dataset, &loader->slices[i], rows_in_slice(loader, i), error))
            return false;
    return true;
}

bool ts_loader_add(ts_loader *loader, const ts_text *texts, const double *targets, size_t count,
                   ts_error *error) {
    if (count > TS_MAX_ROWS - ts_row_count(loader->dataset))
        return ts_fail(error, TS_ERROR_LIMIT, "there are more than %d rows", TS_MAX_ROWS);
    for (size_t done = 0; done < count; done += loader->text_count) {
        /* Rounds start small, because a token is not cached until a round has numbered it. */
        size_t most = TS_MAX(FIRST_ROUND_ROWS, ts_row_count(loader->dataset));
        loader->texts = texts + done;
        loader->targets = targets + done;
        loader->text_count = TS_MIN(count - done, TS_MIN(most, SLICE_ROWS * ROUND_SLICES));
        if (!add_round(loader, error))
            return false;
    }
    return true;
}

ts_loader *ts_loader_new(ts_dataset *dataset, const ts_options *options, const ts_word_lists *lists,
                         ts_error *error) {
    ts_loader *loader = TS_PUSH(dataset->starts, 0) ? calloc(1, sizeof *loader) : NULL;
    if (!loader) {
        ts_fail_memory(error);
        return NULL;
    }
    loader->dataset = dataset;
    loader->options = *options;
    loader->lists = *lists;
    if (start_worker(loader, &loader->workers[0], error))
        return loader;
    free(loader);
    return NULL;
}

void ts_loader_free(ts_loader *loader) {
    if (!loader)
        return;
    for (size_t i = 0; i < ROUND_SLICES; i++) {
        free(loader->slices[i].entries.at);
        ts_token_list_free(&loader->slices[i].new_tokens);
        ts_encoder_free(loader->workers[i].encoder);
    }
    free(loader);
}
