#include "validate/outcomes.h"

#include "model/logistic.h"
#include "model/scoring.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/parallel.h"

enum { TOKENS_PER_TASK = 1 << 13, ROWS_PER_TASK = 1 << 12, BATCH_ROWS = 32, PREFETCH_AHEAD = 96 };

static bool look_up_tokens(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker, (void)error;
    const ts_judge *judge = context;
    const ts_token_list *list = &judge->dataset->vocabulary.list;
    size_t first = task * TOKENS_PER_TASK;
    ts_look_up_tokens(judge->model, list, first,
                      TS_MIN(TOKENS_PER_TASK, list->tokens.count - first),
                      judge->items + first * ts_item_words(judge->model));
    return true;
}

bool ts_judge_init(ts_judge *judge, const ts_model *model, const ts_dataset *dataset,
                   const ts_classify_options *options, ts_error *error) {
    size_t token_count = ts_vocabulary_size(&dataset->vocabulary);
    *judge =
        (ts_judge){model, dataset, .threads = ts_thread_count(options->threads),
                   .items = ts_table_new(token_count, ts_item_words(model) * sizeof(uint32_t))};
    if (!judge->items)
        return ts_fail_memory(error);
    return ts_rule_init(&judge->rule, &model->info, options, error) &&
           ts_parallel(judge->threads, token_count / TOKENS_PER_TASK + 1, look_up_tokens, judge,
                       error);
}

void ts_judge_free(ts_judge *judge) {
    ts_table_free(judge->items);
}

/* Rows lie one after another, so the entries ahead belong to those that are wanted next. */
static inline void copy_items(const ts_judge *judge, ts_row row, size_t words, uint32_t *to) {
    const uint32_t *from = judge->items;
    const ts_entry *end = judge->dataset->entries.at + judge->dataset->entries.count;
    const ts_entry *ahead =
        row.entries + TS_MIN((size_t)(end - row.entries) - row.count, PREFETCH_AHEAD);
    for (size_t i = 0; i < row.count; i++) {
        __builtin_prefetch(from + ts_id_of(ahead[i]) * words);
        memcpy(to + i * words, from + ts_id_of(row.entries[i]) * words, words * sizeof *to);
    }
}

size_t ts_gather_items(const ts_judge *judge, ts_row row, uint32_t *items) {
    size_t words = ts_item_words(judge->model);
    if (words == 2) /* a constant size makes each copy one move */
        copy_items(judge, row, 2, items);
    else if (words == 3)
        copy_items(judge, row, 3, items);
    else
        copy_items(judge, row, words, items);
    return row.count * words;
}

static ts_outcome outcome_of(const ts_rule *rule, const double *scores, double target) {
    double probabilities[TS_MAX_CLASSES];
    ts_prediction prediction = ts_decide(rule, scores, probabilities);
    if (rule->class_count == 0)
        scores = &prediction.value;
    if (!rule->two_way)
        return (ts_outcome){prediction.value, (float)ts_loss(rule->class_count, scores, target),
                            prediction.label};
    double margin = ts_margin(rule, scores);
    return (ts_outcome){prediction.value, (float)ts_loss(2, &margin, target),
                        prediction.label == rule->positive};
}

typedef struct {
    const ts_judge *judge;
    ts_rows rows;
    ts_outcome *outcomes;
} judging;

typedef struct {
    TS_ARRAY(uint32_t) items;
    ts_scratch scratch;
} workspace;

static bool judge_batch(const judging *job, size_t first, size_t count, workspace *space) {
    const ts_judge *judge = job->judge;
    const uint32_t *rows = job->rows.at + first;
    ts_encoded batch = {.count = count};
    space->items.count = 0;
    for (size_t i = 0; i < count; i++) {
        ts_row row = ts_row_at(judge->dataset, rows[i]);
        if (!TS_RESERVE(space->items, row.count * ts_item_words(judge->model)))
            return false;
        space->items.count += ts_gather_items(judge, row, space->items.at + space->items.count);
        batch.starts[i + 1] = (uint32_t)space->items.count;
    }
    batch.items = space->items.at;

    double scores[BATCH_ROWS * TS_MAX_CLASSES];
    if (!ts_score_rows(judge->model, &batch, &space->scratch, scores))
        return false;
    for (size_t i = 0; i < count; i++)
        job->outcomes[first + i] =
            outcome_of(&judge->rule, scores + i * judge->model->info.score_count,
                       judge->dataset->targets.at[rows[i]]);
    return true;
}

static bool judge_task(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker;
    const judging *job = context;
    workspace space = {0};
    bool ok = true;
    size_t end = TS_MIN((task + 1) * ROWS_PER_TASK, job->rows.count);
    for (size_t first = task * ROWS_PER_TASK; ok && first < end; first += BATCH_ROWS)
        ok = judge_batch(job, first, TS_MIN(BATCH_ROWS, end - first), &space);
    free(space.items.at);
    ts_scratch_free(&space.scratch);
    return ok || ts_fail_memory(error);
}

ts_outcome *ts_judge_rows(const ts_judge *judge, ts_rows rows, ts_error *error) {
    judging job = {judge, rows, ts_table_new(rows.count, sizeof(ts_outcome))};
    if ((job.outcomes || ts_fail_memory(error)) &&
        ts_parallel(judge->threads, rows.count / ROWS_PER_TASK + 1, judge_task, &job, error))
        return job.outcomes;
    ts_table_free(job.outcomes);
    return NULL;
}
