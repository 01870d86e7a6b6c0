#include "train/adagrad.h"

#include "support/error.h"
#include "support/parallel.h"
#include "support/random.h"
#include "train/calibration.h"
#include "train/lanes.h"
#include "support/knob.h"

#include <math.h>
#include <sched.h>

enum { COSTS_PER_PASS = 100, SPINS_BEFORE_YIELDING = 2000, LOSS_SAMPLING = 8 };

/* Everything that one lane's thread writes, on cache lines of its own. */
typedef struct {
    _Alignas(64) atomic_size_t batches_predicted;
    _Alignas(64) float sums[2][TS_ONLINE_BATCH * TS_MAX_CLASSES]; /* for even and odd batches */
    ts_lane lane;
    double bias[TS_MAX_CLASSES], bias_history; /* each lane works out the same */
    double loss, loss_rows;
} runner;

typedef struct {
    runner runners[TS_LANES];
    ts_features *features;
    const ts_options *options;
    ts_rows order;
    size_t lanes_per_thread;
    int pass;
    atomic_bool failed;
} learner;

/* A batch takes far less time than waking a sleeping thread. */
static bool wait_for(const runner *other, size_t batch, const atomic_bool *failed) {
    for (int spins = 0; other->batches_predicted <= batch; spins++) {
        if (*failed)
            return false;
        if (spins >= SPINS_BEFORE_YIELDING) {
            sched_yield();
            spins = SPINS_BEFORE_YIELDING;
        }
    }
    return true;
}

static void learn_batch(const learner *learn, runner *self, size_t batch) {
    const ts_features *features = learn->features;
    size_t width = features->width;
    float gradients[TS_ONLINE_BATCH * TS_MAX_CLASSES];
    const float *tokens = learn->runners[TS_TOKEN_LANE].sums[batch % 2];
    const float *ngrams = learn->runners[TS_NGRAM_LANE].sums[batch % 2];
    double bias_gradient[TS_MAX_CLASSES] = {0};
    for (size_t row = 0; row < self->lane.row_count; row++) {
        const ts_example *example = &self->lane.examples[row];
        double outputs[TS_MAX_CLASSES], gradient[TS_MAX_CLASSES], loss = 0;
        for (size_t o = 0, at = row * width; o < width; o++, at++)
            outputs[o] = self->bias[o] + example->scale * (tokens[at] + ngrams[at]);
        bool sampled = row % LOSS_SAMPLING == 0;
        ts_example_loss(features, example, outputs, sampled ? &loss : NULL, gradient);
        self->loss += loss;
        self->loss_rows += sampled;
        for (size_t o = 0; o < width; o++) {
            gradients[row * width + o] = (float)gradient[o] * example->scale;
            bias_gradient[o] += gradient[o];
            self->bias_history += gradient[o] * gradient[o];
        }
    }
    for (size_t o = 0; o < width; o++)
        self->bias[o] -= KNOB(biasrate, 0.05) * bias_gradient[o] / sqrt(self->bias_history + TS_ONLINE_BATCH);
    ts_lane_update(&self->lane, gradients, (float)learn->options->learning_rate,
                   (float)learn->options->penalty + 1e-9F);
}

static bool note_progress(const learner *learn, runner *self, size_t first, ts_error *error) {
    const ts_job *job = learn->features->job;
    size_t count = learn->order.count, end = first + self->lane.row_count;
    if (end * COSTS_PER_PASS / count == first * COSTS_PER_PASS / count)
        return true;
    double spread = learn->features->target_spread;
    double cost = self->loss / self->loss_rows * spread * spread;
    self->loss = self->loss_rows = 0;
    return (!job->costs || TS_PUSH(*job->costs, cost) || ts_fail_memory(error)) &&
           ts_note_progress(job, (learn->pass + (double)end / (double)count) / learn->options->iterations, error);
}

/* True also when it stops because the other thread failed. */
static bool run_batches(learner *learn, runner *own, size_t own_count, ts_error *error) {
    size_t total = learn->order.count;
    for (size_t batch = 0, first = 0; first < total; batch++, first += TS_ONLINE_BATCH) {
        size_t count = TS_MIN(TS_ONLINE_BATCH, total - first);
        for (runner *self = own; self < own + own_count; self++) {
            if (!ts_lane_load(&self->lane, learn->order.at + first, count, total - first - count))
                return ts_fail_memory(error);
            ts_lane_predict(&self->lane, self->sums[batch % 2]);
            self->batches_predicted = batch + 1;
        }
        for (size_t lane = 0; lane < TS_LANES; lane++)
            if (!wait_for(&learn->runners[lane], batch, &learn->failed))
                return true;
        for (runner *self = own; self < own + own_count; self++)
            learn_batch(learn, self, batch);
        if (own == learn->runners && !note_progress(learn, own, first, error))
            return false;
    }
    return true;
}

static bool run_thread(void *context, size_t task, size_t worker, ts_error *error) {
    (void)worker;
    learner *learn = context;
    if (run_batches(learn, learn->runners + task, learn->lanes_per_thread, error))
        return true;
    learn->failed = true;
    return false;
}

static bool run_passes(learner *learn, ts_error *error) {
    size_t threads = TS_MIN(ts_thread_count(learn->options->threads), TS_LANES);
    learn->lanes_per_thread = TS_LANES / threads;
    for (; learn->pass < learn->options->iterations; learn->pass++) {
        ts_shuffle(learn->order.at, learn->order.count,
                   (uint64_t)learn->options->seed << 32 | (uint64_t)learn->pass);
        for (size_t lane = 0; lane < TS_LANES; lane++)
            learn->runners[lane].batches_predicted = 0;
        if (!ts_parallel(threads, threads, run_thread, learn, error))
            return false;
    }
    return true;
}

bool ts_train_adagrad(ts_features *features, ts_options *chosen, ts_error *error) {
    ts_rows rows = features->job->rows;
    if (chosen->iterations == TS_AUTO)
        chosen->iterations = 1;
    if (chosen->learning_rate == TS_AUTO)
        chosen->learning_rate = KNOB(lr, 0.3);
    if (chosen->penalty == TS_AUTO)
        chosen->penalty = KNOB(pen, 0.5);

    learner learn = {.features = features, .options = chosen,
                     .order = {TS_NEW(uint32_t, rows.count), rows.count}};
    bool ok = learn.order.at != NULL;
    for (size_t lane = 0; ok && lane < TS_LANES; lane++)
        ok = ts_lane_init(&learn.runners[lane].lane, features, (ts_lane_kind)lane);
    if (ok)
        memcpy(learn.order.at, rows.at, rows.count * sizeof *rows.at);
    ok = ok ? run_passes(&learn, error) : ts_fail_memory(error);
    memcpy(features->bias, learn.runners[0].bias, sizeof features->bias);
    for (size_t lane = 0; lane < TS_LANES; lane++)
        ts_lane_free(&learn.runners[lane].lane);
    free(learn.order.at);
    return ok;
}
