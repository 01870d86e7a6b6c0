/* N-gram features from rows to a model: size the tables, run the solver that suits, fold. */
#include "model/logistic.h"
#include "model/settings.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/sort.h"
#include "train/adagrad.h"
#include "train/folding.h"
#include "train/tuning.h"

#include <math.h>

enum {
    FEW_ROWS = 200,
    MOST_ROWS_FOR_LBFGS = 250000,
    COMMON_FREQUENCY = 50, /* AdaGrad pays for subwords at every occurrence of a token */
    ROWS_PER_EXTREME = 50,
    SLOTS_PER_NGRAM = 4,
    USUAL_ONLINE_SLOTS = 1 << 22,
    NGRAMS_PER_ONLINE_SLOT = 16,
    SUBWORD_SLOTS_PER_TOKEN = 32,
    /* Of a table's bytes. Larger ones cost more in speed than they gain in accuracy. */
    MOST_NGRAM_BITS = 23,
    MOST_SUBWORD_BITS = 20,
    MOST_ONLINE_SUBWORD_BITS = 18
};

static unsigned bits_for(double slots, size_t width, unsigned most) {
    unsigned bits = TS_FEWEST_TABLE_BITS;
    while ((double)((size_t)1 << bits) < slots && width << (bits + 1) <= (size_t)1 << most)
        bits++;
    return bits;
}

static void choose_settings(ts_job *job, ts_features *features) {
    ts_options *options = &job->info.options;
    const ts_model *base = options->base;
    bool is_large = job->rows.count * TS_MAX(features->width, 2) / 2 > MOST_ROWS_FOR_LBFGS;
    if (options->solver == TS_SOLVER_AUTO)
        options->solver =
            is_large || options->learning_rate != TS_AUTO ? TS_SOLVER_ADAGRAD : TS_SOLVER_LBFGS;
    bool online = options->solver == TS_SOLVER_ADAGRAD;
    if (options->ngrams == TS_AUTO)
        options->ngrams = TS_MAX(online ? 3 : 2, base ? base->info.options.ngrams : 0);

    double tokens = 0, distinct = 0;
    for (size_t id = 0; id < ts_vocabulary_size(&job->dataset->vocabulary); id++) {
        size_t frequency = ts_token_frequency(&features->frequencies, id);
        tokens += (double)frequency;
        distinct += frequency > 0;
    }
    double ngrams = tokens * (options->ngrams - 1), slots = SLOTS_PER_NGRAM * ngrams;
    if (online) /* there, waiting for the table is most of the time */
        slots = fmin(slots, fmax(USUAL_ONLINE_SLOTS, ngrams / NGRAMS_PER_ONLINE_SLOT));
    if (options->table_bits == TS_AUTO)
        options->table_bits = (int)bits_for(slots, features->width, MOST_NGRAM_BITS);
    if (base)
        options->table_bits = TS_MAX(options->table_bits, (int)base->ngrams.bits);
    features->ngram_bits = (unsigned)options->table_bits;
    features->subword_bits = bits_for(SUBWORD_SLOTS_PER_TOKEN * distinct, features->width,
                                      online ? MOST_ONLINE_SUBWORD_BITS : MOST_SUBWORD_BITS);
    if (base)
        features->subword_bits = TS_MAX(features->subword_bits, base->subwords.bits);
    /* Rarer features double the work and the model for no gain, unless they are all there is. */
    features->least_frequency = job->rows.count < FEW_ROWS ? 1 : 2;
    features->common_frequency = online ? COMMON_FREQUENCY : SIZE_MAX;
    features->stride = features->width + online; /* AdaGrad keeps a sum beside the weights */
}

/* The range is from the mean of the lowest scores to that of the highest, not to an outlier. */
static bool describe_scores(ts_features *features) {
    const ts_job *job = features->job;
    const double *targets = job->dataset->targets.at;
    size_t count = job->rows.count, tail = count / ROWS_PER_EXTREME + 1;
    double squares = 0, mean = features->target_centre = features->frequencies.mean_score;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double target = targets[job->rows.at[i]];
        squares += (target - mean) * (target - mean);
        least = fmin(least, target);
    }
    if (squares > 0)
        features->target_spread = sqrt(squares / (double)count);

    ts_ranked *ranked = TS_NEW(ts_ranked, count);
    for (size_t i = 0; ranked && i < count; i++)
        ranked[i].key = fabs(targets[job->rows.at[i]] - least);
    bool ok = ranked && ts_sort_ascending(ranked, count);
    double lowest = 0, highest = 0;
    for (size_t i = 0; ok && i < tail; i++) {
        lowest += ranked[i].key;
        highest += ranked[count - 1 - i].key;
    }
    features->lowest_target = least + lowest / (double)tail;
    features->highest_target = least + highest / (double)tail;
    free(ranked);
    return ok;
}

static bool set_up(ts_job *job, ts_features *features, ts_error *error) {
    if (!ts_count_frequencies(job->dataset, job->rows, job->info.options.threads,
                              &features->frequencies, error))
        return false;
    choose_settings(job, features);
    if (job->info.options.scores && !describe_scores(features))
        return ts_fail_memory(error);
    ts_class_weights(job, features->class_weights);
    features->first_subword = TS_FIRST_TOKEN_FEATURE + (uint32_t)ts_term_count(job->dataset);
    features->first_ngram = features->first_subword + (1U << features->subword_bits);
    features->count = features->first_ngram + (1U << features->ngram_bits);
    features->weights = ts_table_new(features->count * features->stride, sizeof(float));
    const ts_token_list *vocabulary = &job->dataset->vocabulary.list;
    features->keys = ts_table_new(vocabulary->tokens.count, sizeof *features->keys);
    if (!features->weights || !features->keys)
        return ts_fail_memory(error);
    for (size_t id = 0; id < vocabulary->tokens.count; id++)
        features->keys[id] = vocabulary->tokens.at[id].key;
    return !job->info.options.ratings ||
           ts_ratings_load(&features->ratings, job, &features->frequencies, error);
}

bool ts_fit_ngrams(ts_job *job, ts_model_draft *draft, ts_error *error) {
    ts_options *options = &job->info.options;
    ts_features features = {job, .target_spread = 1,
                            .width = ts_output_count(job->dataset->class_count)};
    bool ok = set_up(job, &features, error) &&
              (options->solver == TS_SOLVER_LBFGS ? ts_train_tuned(&features, options, error)
                                                  : ts_train_adagrad(&features, options, error)) &&
              ts_fold_weights(&features, draft, error);
    ts_table_free(features.weights);
    ts_table_free(features.keys);
    ts_table_free(features.frequencies.counts);
    ts_ratings_free(&features.ratings);
    return ok;
}
