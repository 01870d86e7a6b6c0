/* In each step a lane loads the next batch, predicts this one, and learns from the one before.
 * Learning a batch late means that a lane seldom waits for the other's share of the prediction. */
#include "train/adagrad.h"

#include "support/clock.h"
#include "support/error.h"
#include "support/parallel.h"
#include "support/random.h"
#include "train/lanes.h"

#include <math.h>

enum { ROWS_FOR_ONE_PASS = 600000, WEIGHT_PARTS = 8 };
enum { RING = 4, STRETCHES_PER_PASS = 50, FEWEST_STEPS_FOR_THREADS = 64, SPINS_PER_CLOCK = 4096 };

static const double BIAS_RATE = 0.05, PATIENCE_SECONDS = 0.01;

/* All that one lane's thread writes, on cache lines of its own. */
typedef struct {
    _Alignas(64) float sums[RING][TS_BATCH_ROWS * TS_MAX_CLASSES];
    atomic_size_t steps; /* done so far in this pass; the other lane keeps reading this line */
    char rest_of_line[64 - sizeof(size_t)];
    ts_lane lane;
    ts_batch batches[RING];
    double bias[TS_MAX_CLASSES], bias_history; /* each lane works out the same */
    double loss, loss_rows; /* in this stretch; each lane has every other batch */
} runner;

typedef struct {
    runner runners[TS_LANES];
    ts_features *features;
    size_t threads;
    ts_rows order;
    int pass;
    size_t stretch_end; /* in steps */
    atomic_bool disbanded;
} learner;

static void learn_batch(const learner *learn, runner *self, size_t index, const ts_batch *next) {
    const ts_features *features = learn->features;
    const ts_batch *batch = &self->batches[index % RING];
    const float *tokens = learn->runners[TS_TOKEN_LANE].sums[index % RING];
    const float *ngrams = learn->runners[TS_NGRAM_LANE].sums[index % RING];
    bool measures_loss = index % TS_LANES == self->lane.kind;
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

/* Step s needs the other lane to have done step s - 1. Batches past the last row are empty. */
static bool take_step(learner *learn, runner *self, ts_error *error) {
    size_t step = atomic_load_explicit(&self->steps, memory_order_relaxed);
    size_t first = TS_MIN(step * TS_BATCH_ROWS, learn->order.count);
    ts_batch *newest = &self->batches[step % RING];
    if (!ts_lane_load(&self->lane, (ts_rows){learn->order.at + first, learn->order.count - first},
                      newest))
        return ts_fail_memory(error);
    if (step >= 1)
        ts_batch_predict(learn->features, &self->batches[(step - 1) % RING],
                         self->sums[(step - 1) % RING]);
    atomic_store_explicit(&self->steps, step + 1, memory_order_release);
    if (step >= 2)
        learn_batch(learn, self, step - 2, newest);
    return true;
}

/* A step takes far less time than waking a thread, so the lanes spin. On a busy machine that would
 * crawl, so a thread that mostly waits disbands the pair, and one thread ends the stretch. */
static bool run_lane(void *context, size_t lane, size_t worker, ts_error *error) {
    (void)worker;
    learner *learn = context;
    runner *self = &learn->runners[lane];
    const runner *other = &learn->runners[1 - lane];
    double start = ts_seconds(), waited = 0;
    while (self->steps < learn->stretch_end && !learn->disbanded) {
        double since = 0;
        for (size_t spins = 1; other->steps < self->steps && !learn->disbanded; spins++) {
            if (spins % SPINS_PER_CLOCK)
                continue;
            double now = ts_seconds();
            waited += since > 0 ? now - since : 0;
            since = now;
            if (waited > PATIENCE_SECONDS + (now - start) / 2)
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
    if (learn->threads > 1 && learn->stretch_end >= tokens->steps + FEWEST_STEPS_FOR_THREADS &&
        !ts_parallel(TS_LANES, TS_LANES, run_lane, learn, error))
        return false;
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
    size_t step_count = (learn->order.count + TS_BATCH_ROWS - 1) / TS_BATCH_ROWS + 2;
    for (size_t lane = 0; lane < TS_LANES; lane++)
        learn->runners[lane].steps = 0;
    for (size_t stretch = 1; stretch <= STRETCHES_PER_PASS; stretch++) {
        learn->stretch_end = step_count * stretch / STRETCHES_PER_PASS;
        double passes = learn->pass + (double)stretch / STRETCHES_PER_PASS;
        if (!run_stretch(learn, error) ||
            !ts_note_progress(job, passes / job->info.options.iterations, error))
            return false;
    }
    return true;
}

static void shuffle(learner *learn) {
    uint64_t seed = (uint64_t)learn->features->job->info.options.seed;
    ts_shuffle(learn->order.at, learn->order.count, seed << 32 | (uint64_t)learn->pass);
}

/* The chores before the first pass: each lane's set-up, the shuffle, then the weights' pages,
 * which would be set up twice if they were read before they are written. */
static bool prepare(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker;
    learner *learn = context;
    ts_features *features = learn->features;
    if (task < TS_LANES)
        return ts_lane_init(&learn->runners[task].lane, features, (ts_lane_kind)task) ||
               ts_fail_memory(error);
    if (task == TS_LANES) {
        memcpy(learn->order.at, features->job->rows.at, learn->order.count * sizeof(uint32_t));
        shuffle(learn);
    } else {
        size_t part = task - TS_LANES - 1, size = features->count * features->stride;
        size_t first = size * part / WEIGHT_PARTS, end = size * (part + 1) / WEIGHT_PARTS;
        memset(features->weights + first, 0, (end - first) * sizeof(float));
    }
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
    for (; ok && learn.pass < chosen->iterations; learn.pass++) {
        if (learn.pass > 0)
            shuffle(&learn);
        ok = run_pass(&learn, error);
    }
    memcpy(features->bias, learn.runners[0].bias, sizeof features->bias);
    for (runner *each = learn.runners; each < learn.runners + TS_LANES; each++) {
        ts_lane_free(&each->lane);
        for (size_t i = 0; i < RING; i++)
            free(each->batches[i].parts.at);
    }
    free(learn.order.at);
    return ok;
}
