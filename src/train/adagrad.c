/* In each step a lane learns from an earlier batch, loads a new one, and predicts the one before.
 * Learning LAG batches late means that a lane seldom waits for the other's share of the outputs. */
#include "train/adagrad.h"

#include "support/clock.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/random.h"
#include "train/lanes.h"

#include <math.h>
#include <sched.h>

enum { ROWS_FOR_ONE_PASS = 600000, WEIGHT_PARTS = 8 };
enum { LAG = 4, RING = 2 * LAG, FEWEST_STEPS_FOR_THREADS = 32, SPINS_PER_CLOCK = 4096 };
enum { FEWEST_RUNS = 100000, MOST_RUN_ROWS = 8, RUNS_IN_TURN = (LAG + 1) * TS_BATCH_ROWS };
enum { STRETCHES_PER_PASS = 50, STRETCHES_ALONE = 3, ENOUGH_LOSS_ROWS = 4096 };

static const double BIAS_RATE = 0.05, PATIENCE_SECONDS = 0.01;

/* A lane's share of a batch's outputs. A line from the other core takes longer than one from
 * memory, so the news that it is ready travels on the same line. */
typedef struct {
    _Alignas(64) atomic_size_t made_in_step;
    float sums[TS_BATCH_ROWS * TS_MAX_CLASSES];
} share;

/* All that one lane's thread writes. The other lane reads only the shares. */
typedef struct {
    share shares[RING];
    size_t steps; /* done so far in this pass */
    ts_lane lane;
    ts_batch batches[RING];
    double bias[TS_MAX_CLASSES], bias_history; /* each lane works out the same */
    double loss, loss_rows;                    /* a sample of this stretch; the lanes take turns */
} runner;

typedef struct {
    runner runners[TS_LANES];
    ts_features *features;
    size_t threads;
    ts_rows order;
    int pass;
    size_t stretch_end; /* in steps */
    atomic_bool disbanded;
    int stretches_alone;
} learner;

static void learn_batch(const learner *learn, runner *self, size_t index, const ts_batch *next) {
    const ts_features *features = learn->features;
    const ts_batch *batch = &self->batches[index % RING];
    const float *tokens = learn->runners[TS_TOKEN_LANE].shares[index % RING].sums;
    const float *ngrams = learn->runners[TS_NGRAM_LANE].shares[index % RING].sums;
    bool measures_loss = index % TS_LANES == self->lane.kind && self->loss_rows < ENOUGH_LOSS_ROWS;
    size_t width = features->width;
    float gradients[TS_BATCH_ROWS * TS_MAX_CLASSES];
    double bias_rate = BIAS_RATE / sqrt(self->bias_history + TS_BATCH_ROWS);
    for (size_t row = 0; row < batch->row_count; row++) {
        const ts_example *example = &batch->examples[row];
        double outputs[TS_MAX_CLASSES], gradient[TS_MAX_CLASSES], loss = 0;
        for (size_t o = 0, at = row * width; o < width; o++, at++)
            outputs[o] = self->bias[o] + example->scale * (tokens[at] + ngrams[at]);
        ts_example_loss(features, example, outputs, measures_loss ? &loss : NULL, gradient);
        self->loss += loss;
        self->loss_rows += measures_loss;
        for (size_t o = 0; o < width; o++) {
            gradients[row * width + o] = (float)gradient[o] * example->scale;
            self->bias[o] -= bias_rate * gradient[o];
            self->bias_history += gradient[o] * gradient[o];
        }
    }
    ts_batch_update(features, batch, gradients, next);
}

static const share *needed_share(const learner *learn, const runner *self) {
    return &learn->runners[1 - self->lane.kind].shares[(self->steps - LAG) % RING];
}

static bool can_step(const learner *learn, const runner *self) {
    return self->steps < LAG || needed_share(learn, self)->made_in_step > self->steps - LAG;
}

/* Batches past the last row are empty. */
static bool take_step(learner *learn, runner *self, ts_error *error) {
    size_t step = self->steps++;
    ts_batch *predicted = &self->batches[(step - 1) % RING];
    if (step >= LAG)
        learn_batch(learn, self, step - LAG, predicted);
    size_t first = TS_MIN(step * TS_BATCH_ROWS, learn->order.count);
    if (!ts_lane_load(&self->lane, (ts_rows){learn->order.at + first, learn->order.count - first},
                      &self->batches[step % RING]))
        return ts_fail_memory(error);
    __builtin_prefetch(needed_share(learn, self));
    if (step >= 1) {
        /* Written at one go, because the other lane may be reading the line over and over. */
        float sums[TS_BATCH_ROWS * TS_MAX_CLASSES];
        ts_batch_predict(learn->features, predicted, sums);
        share *own = &self->shares[(step - 1) % RING];
        memcpy(own->sums, sums, predicted->row_count * learn->features->width * sizeof *sums);
        atomic_store_explicit(&own->made_in_step, step, memory_order_release);
    }
    return true;
}

/* A step takes far less time than waking a thread, so the lanes spin, and yield in case they are on
 * one core. On a busy machine that would crawl, so a thread that mostly waits disbands the pair,
 * and one thread goes on for a few stretches. */
static bool run_lane(void *context, size_t lane, size_t worker, ts_error *error) {
    (void)worker;
    learner *learn = context;
    runner *self = &learn->runners[lane];
    double start = ts_seconds(), waited = 0;
    while (self->steps < learn->stretch_end && !learn->disbanded) {
        double since = 0;
        for (size_t spins = 1; !can_step(learn, self) && !learn->disbanded; spins++) {
            if (spins % SPINS_PER_CLOCK)
                continue;
            double before = since > 0 ? since : ts_seconds();
            sched_yield();
            since = ts_seconds();
            waited += since - before;
            if (waited > PATIENCE_SECONDS + (since - start) / 2)
                learn->disbanded = true;
        }
        if (!learn->disbanded && !take_step(learn, self, error)) {
            learn->disbanded = true;
            return false;
        }
    }
    return true;
}

static bool run_stretch(learner *learn, ts_error *error) {
    runner *tokens = &learn->runners[TS_TOKEN_LANE], *ngrams = &learn->runners[TS_NGRAM_LANE];
    learn->disbanded = false;
    if (learn->stretches_alone > 0)
        learn->stretches_alone--;
    else if (learn->threads > 1 && learn->stretch_end >= tokens->steps + FEWEST_STEPS_FOR_THREADS &&
             !ts_parallel(TS_LANES, TS_LANES, run_lane, learn, error))
        return false;
    if (learn->disbanded)
        learn->stretches_alone = STRETCHES_ALONE;
    while (TS_MIN(tokens->steps, ngrams->steps) < learn->stretch_end)
        if (!take_step(learn, tokens->steps <= ngrams->steps ? tokens : ngrams, error))
            return false;

    double rows = tokens->loss_rows + ngrams->loss_rows, spread = learn->features->target_spread;
    double cost = (tokens->loss + ngrams->loss) / TS_MAX(rows, 1) * spread * spread;
    tokens->loss = tokens->loss_rows = ngrams->loss = ngrams->loss_rows = 0;
    ts_costs *costs = learn->features->job->costs;
    return !costs || rows == 0 || TS_PUSH(*costs, cost) || ts_fail_memory(error);
}

static bool run_pass(learner *learn, ts_error *error) {
    const ts_job *job = learn->features->job;
    size_t step_count = (learn->order.count + TS_BATCH_ROWS - 1) / TS_BATCH_ROWS + LAG;
    for (runner *each = learn->runners; each < learn->runners + TS_LANES; each++) {
        each->steps = 0;
        for (size_t i = 0; i < RING; i++)
            each->shares[i].made_in_step = 0;
    }
    for (size_t stretch = 1; stretch <= STRETCHES_PER_PASS; stretch++) {
        learn->stretch_end = step_count * stretch / STRETCHES_PER_PASS;
        double passes = learn->pass + (double)stretch / STRETCHES_PER_PASS;
        if (!run_stretch(learn, error) ||
            !ts_note_progress(job, passes / job->info.options.iterations, error))
            return false;
    }
    return true;
}

/* Shuffles runs of neighbouring rows, which share pages and cache lines. A few runs then take
 * turns, so that a lane has learned from a row before it predicts the next, which may be a copy. */
static bool shuffle(learner *learn, ts_error *error) {
    const ts_job *job = learn->features->job;
    size_t run_rows = TS_MIN(job->rows.count / FEWEST_RUNS + 1, MOST_RUN_ROWS);
    size_t run_count = (job->rows.count + run_rows - 1) / run_rows;
    uint32_t *firsts = TS_NEW(uint32_t, run_count), *next = learn->order.at;
    if (!firsts)
        return ts_fail_memory(error);
    for (size_t run = 0; run < run_count; run++)
        firsts[run] = (uint32_t)(run * run_rows);
    ts_shuffle(firsts, run_count, (uint64_t)job->info.options.seed << 32 | (uint64_t)learn->pass);
    for (size_t group = 0; group < run_count; group += RUNS_IN_TURN)
        for (size_t turn = 0; turn < run_rows; turn++)
            for (size_t run = group; run < TS_MIN(group + RUNS_IN_TURN, run_count); run++)
                if (firsts[run] + turn < job->rows.count)
                    *next++ = job->rows.at[firsts[run] + turn];
    free(firsts);
    return true;
}

/* The chores before the first pass: each lane's set-up, the shuffle, then the weights. */
static bool prepare(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker;
    learner *learn = context;
    ts_features *features = learn->features;
    if (task < TS_LANES)
        return ts_lane_init(&learn->runners[task].lane, features, (ts_lane_kind)task) ||
               ts_fail_memory(error);
    if (task == TS_LANES)
        return shuffle(learn, error);
    size_t part = task - TS_LANES - 1, count = features->count;
    ts_start_weights(features, count * part / WEIGHT_PARTS, count * (part + 1) / WEIGHT_PARTS);
    return true;
}

/* Trying penalties would take as long as training, and at this size accuracy is flat around these.
 * Squared error curves some four times as sharply as logistic loss. */
static void choose_settings(const ts_job *job, ts_options *chosen) {
    if (chosen->iterations == TS_AUTO)
        chosen->iterations = job->rows.count < ROWS_FOR_ONE_PASS ? 3 : 1;
    if (chosen->learning_rate == TS_AUTO)
        chosen->learning_rate = 1;
    if (chosen->penalty == TS_AUTO)
        chosen->penalty = (chosen->iterations > 1 ? 2 : 1) * (chosen->scores ? 4 : 1);
}

bool ts_train_adagrad(ts_features *features, ts_options *chosen, ts_error *error) {
    choose_settings(features->job, chosen);
    size_t row_count = features->job->rows.count;
    learner learn = {.features = features,
                     .threads = ts_thread_count(chosen->threads),
                     .order = {TS_NEW(uint32_t, row_count), row_count}};
    bool ok = learn.order.at
                  ? ts_parallel(learn.threads, TS_LANES + 1 + WEIGHT_PARTS, prepare, &learn, error)
                  : ts_fail_memory(error);
    for (; ok && learn.pass < chosen->iterations; learn.pass++)
        ok = (learn.pass == 0 || shuffle(&learn, error)) && run_pass(&learn, error);
    memcpy(features->bias, learn.runners[0].bias, sizeof features->bias);
    for (runner *each = learn.runners; each < learn.runners + TS_LANES; each++) {
        ts_lane_free(&each->lane);
        for (size_t i = 0; i < RING; i++)
            free(each->batches[i].parts.at);
    }
    free(learn.order.at);
    return ok;
}
