#include "fixtures.h"
#include "suite.h"

#include "model/logistic.h"
#include "train/sparse_regression.h"

#include <math.h>

static const char SAMPLE[] = "corpus/sample.tsv", CUSTOMERS[] = "corpus/written/customers.tsv";

static const struct {
    const char *path, *settings;
    double least_accuracy;
} RECIPES[] = {
    {SAMPLE, "", 0.85},
    {SAMPLE, "solver=adagrad iterations=5", 0.8},
    {SAMPLE, "ratings=false subwords=false penalty=1", 0.7},
    {SAMPLE, "features=frequency sums=log", 0.7},
    {CUSTOMERS, "balanced=true", 0.7},
    {CUSTOMERS, "solver=adagrad iterations=5 balanced=true", 0.65},
    {CUSTOMERS, "features=frequency degree=auto balanced=true sums=log", 0.6},
};

static bool have_same_bytes(const ts_model *a, const ts_model *b) {
    size_t a_size, b_size;
    const void *a_bytes = ts_model_bytes(a, &a_size), *b_bytes = ts_model_bytes(b, &b_size);
    return a_size == b_size && memcmp(a_bytes, b_bytes, a_size) == 0;
}

START_TEST(learns_the_same_bytes_on_any_number_of_threads) {
    corpus rows = read_corpus(RECIPES[_i].path);
    ts_options options = options_with(RECIPES[_i].settings);
    ts_report *report = NULL;
    options.threads = 1;
    ts_model *alone = try_training(&rows, &options, &report, NULL);
    options.threads = 8;
    ts_model *shared = try_training(&rows, &options, NULL, NULL);
    ck_assert(alone && shared && have_same_bytes(alone, shared));
    ck_assert_double_ge(report->validation.accuracy, RECIPES[_i].least_accuracy);
    ck_assert_double_lt(report->costs[report->step_count - 1], report->costs[0]);
    ts_report_free(report);
    ts_model_free(alone);
    ts_model_free(shared);
    free_corpus(&rows);
}

static ts_model *train_with_validation(const corpus *rows, size_t training_rows,
                                       const ts_options *options, ts_report **report) {
    ts_trainer *trainer = ts_trainer_new(options, NULL);
    ck_assert(ts_trainer_add(trainer, rows->texts.at, rows->targets.at, training_rows, NULL));
    ts_trainer_begin_validation(trainer);
    ck_assert(ts_trainer_add(trainer, rows->texts.at + training_rows,
                             rows->targets.at + training_rows, rows->texts.count - training_rows,
                             NULL));
    ts_model *model = ts_trainer_fit(trainer, SENTIMENTS, 3, report, NULL);
    ck_assert_ptr_nonnull(model);
    ts_trainer_free(trainer);
    return model;
}

START_TEST(validation_rows_leave_no_trace_in_the_weights) {
    corpus rows = read_corpus(RECIPES[_i].path);
    ts_options options = options_with(RECIPES[_i].settings);
    ts_model *with_many = train_with_validation(&rows, 400, &options, NULL);
    rows.texts.count = 401;
    ts_model *with_one = train_with_validation(&rows, 400, &options, NULL);
    const char *text = "not happy about this delay, but the staff were wonderful";
    ck_assert_double_eq(predict(with_many, text).value, predict(with_one, text).value);
    ts_model_free(with_many);
    ts_model_free(with_one);
    free_corpus(&rows);
}

static const char *const SOLVERS[] = {"", "solver=adagrad iterations=3"};

/* The base has three classes and the new model two. */
START_TEST(a_base_helps_a_few_rows_and_is_folded_in) {
    corpus rows = read_corpus(SAMPLE);
    ts_options options = options_with(SOLVERS[_i]);
    options.ratings = false;
    ts_report *alone, *helped;
    ts_model *base = ts_model_builtin(NULL);
    ts_model_free(train_with_validation(&rows, 60, &options, &alone));
    options.base = base;
    ts_model *model = train_with_validation(&rows, 60, &options, &helped);
    ck_assert_uint_eq(ts_model_describe(model)->base_corpus_count,
                      ts_model_describe(base)->corpus_count);
    ts_model_free(base);

    ck_assert_double_gt(helped->validation.accuracy, alone->validation.accuracy + 0.15);
    ck_assert_int_eq(predict(model, "atrocious").label, 0);
    ck_assert_int_eq(predict(model, "marvellous").label, 1);
    ts_report_free(alone);
    ts_report_free(helped);
    ts_model_free(model);
    free_corpus(&rows);
}

START_TEST(scores_are_fitted_on_any_scale) {
    corpus rows = read_corpus(SAMPLE);
    for (size_t i = 0; i < rows.targets.count; i++)
        rows.targets.at[i] = 5000 + 1000 * rows.targets.at[i];
    ts_options options = options_with(SOLVERS[_i]);
    options.scores = true;
    ts_report *report;
    ts_model *model = try_training(&rows, &options, &report, NULL);
    ck_assert_double_gt(report->validation.pearson, 0.7);
    ck_assert_double_gt(predict(model, "what a wonderful day, love it").value, 5700);
    ck_assert_double_lt(predict(model, "what a horrible day, hate it").value, 5300);
    ck_assert_double_eq(predict(model, "love love love, best best best, so so happy").value, 6000);
    ts_report_free(report);
    ts_model_free(model);
    free_corpus(&rows);
}

/* Only the ratings know these words, and only the Spanish ones that the corpus calls for. */
START_TEST(ratings_reach_words_that_the_corpus_lacks) {
    const char *texts[] = {"el tren es horrible",  "el tren es genial", "el café es terrible",
                           "el café es excelente", "el libro es malo",  "el libro es bueno"};
    corpus rows = {0};
    for (size_t i = 0; i < TS_COUNT_OF(texts); i++)
        ck_assert(TS_PUSH(rows.texts, ts_text_of(texts[i])) &&
                  TS_PUSH(rows.targets, (double)(i % 2)));
    ts_options options = options_with("split=0 subwords=false");
    ts_model *model = try_training(&rows, &options, NULL, NULL);
    ts_prediction good = predict(model, "maravillosamente"), bad = predict(model, "asquerosísimo");
    ck_assert(good.label == 1 && good.value > 0.53 && bad.label == 0 && bad.value > 0.53);
    ck_assert_double_eq(predict(model, "wunderbar").value, predict(model, "qqqzzz").value);
    ts_model_free(model);
    free_corpus(&rows);
}

START_TEST(learns_from_words_that_occur_once_in_a_tiny_corpus) {
    ts_text texts[] = {ts_text_of("blorp"), ts_text_of("zynk")};
    corpus rows = {.texts = {texts, 2, 2}, .targets = {(double[]){0, 1}, 2, 2}};
    ts_options options = options_with("split=0");
    ts_model *model = try_training(&rows, &options, NULL, NULL);
    ck_assert(predict(model, "blorp").label == 0 && predict(model, "zynk").label == 1);
    ts_model_free(model);
}

static const struct {
    const char *settings, *complaint;
} REFUSALS[] = {
    {"folds=1", "folds"},
    {"degree=2", "frequency"},
    {"features=frequency solver=descent", "learning-rate"},
    {"features=frequency learning-rate=5", "diverged"},
    {"scores=true balanced=true", "scores"},
    {"positive=happy", "happy"},
    {"split=0.0001", "too few"},
};

START_TEST(refuses_with_the_cause) {
    corpus rows = read_corpus(SAMPLE);
    ts_options options = options_with(REFUSALS[_i].settings);
    ts_error error;
    ck_assert_ptr_null(try_training(&rows, &options, NULL, &error));
    ck_assert_msg(strstr(error.message, REFUSALS[_i].complaint), "%s", error.message);
    free_corpus(&rows);
}

static bool cancel(void *calls, const char *stage, double done) {
    ck_assert(*stage && done >= 0 && done <= 1);
    ++*(int *)calls;
    return false;
}

/* Every row has the same tokens, pairs and triples. Only what comes near the end differs. */
START_TEST(triples_bring_the_closing_tokens) {
    corpus rows = {0};
    static const char *const TEXTS[] = {"a b red a b c d a b blue a b c",
                                        "a b blue a b c d a b red a b c"};
    for (size_t i = 0; i < 5000; i++)
        ck_assert(TS_PUSH(rows.texts, ts_text_of(TEXTS[i % 2])) &&
                  TS_PUSH(rows.targets, (double)(i % 2)));
    ts_options options = options_with(SOLVERS[_i]);
    options.split = 0;
    options.ngrams = 3;
    options.penalty = 1;
    ts_model *model = try_training(&rows, &options, NULL, NULL);
    ck_assert_ptr_nonnull(model);
    for (int label = 0; label < 2; label++) {
        ts_prediction answer = predict(model, TEXTS[label]);
        ck_assert(answer.label == label && answer.value > 0.9);
    }
    ts_model_free(model);
    free_corpus(&rows);
}

START_TEST(stops_when_cancelled) {
    corpus rows = read_corpus(RECIPES[_i].path);
    ts_options options = options_with(RECIPES[_i].settings);
    int calls = 0;
    options.progress = cancel;
    options.progress_context = &calls;
    ts_error error;
    ck_assert_ptr_null(try_training(&rows, &options, NULL, &error));
    ck_assert(error.status == TS_ERROR_CANCELLED && calls == 1);
    free_corpus(&rows);
}

static const size_t CLASS_COUNTS[] = {0, 2, 3, 4};

/* Three rows over three terms, two of which share a column. */
START_TEST(sparse_gradients_agree_with_finite_differences) {
    size_t row_starts[] = {0, 2, 3, 6}, term_starts[] = {0, 2, 3, 5};
    uint32_t row_terms[] = {0, 1, 2, 0, 2, 2}, rows[] = {0, 1, 2}, columns[] = {0, 1, 2};
    ts_part parts[] = {{0, 1}, {2, 0.3F}, {1, 1}, {1, -0.5F}, {2, 0.7F}};
    double targets[] = {0, 1, 1};
    ts_example examples[] = {{0, 1, 0.5F}, {1, 2, 0.4F}, {1, 0.5F, 0.3F}};
    ts_dataset dataset = {.targets = {targets, 3, 3}, .class_count = CLASS_COUNTS[_i]};
    ts_job job = {.dataset = &dataset, .rows = {rows, 3}, .watcher = &(ts_watcher){0}};
    ts_features features = {&job,
                            ts_frequency_columns(&dataset, job.rows),
                            .least_frequency = 1,
                            .target_spread = 1,
                            .lowest_target = -100,
                            .highest_target = 100,
                            .width = ts_output_count(dataset.class_count)};
    ts_matrix matrix = {&features,         3,
                        examples,          {row_starts, 4, 4},
                        {row_terms, 6, 6}, {term_starts, 4, 4},
                        {parts, 5, 5},     {columns, 3, 3}};
    ts_sparse_fit fit;
    ck_assert(ts_sparse_fit_init(&fit, &matrix, job.rows, TS_BY_RARITY, NULL));
    ck_assert(ts_sparse_minimize(&fit, 0.5, 0, 1, NULL));

    double theta[12], gradient[12], unused[12], nudge = 1e-2;
    for (size_t i = 0; i < TS_COUNT_OF(theta); i++)
        theta[i] = sin((double)i + 1);
    ts_sparse_cost_and_gradient(&fit, theta, gradient);
    for (size_t i = 0; i < ts_sparse_weight_count(&matrix); i++) {
        double moved[12];
        memcpy(moved, theta, sizeof moved);
        moved[i] = theta[i] + nudge;
        double above = ts_sparse_cost_and_gradient(&fit, moved, unused);
        moved[i] = theta[i] - nudge;
        double below = ts_sparse_cost_and_gradient(&fit, moved, unused);
        ck_assert_double_eq_tol(gradient[i], (above - below) / (2 * nudge), 1e-3);
    }
    ts_sparse_fit_free(&fit);
}

void add_tests(TCase *tests) {
    add_table_test(tests, learns_the_same_bytes_on_any_number_of_threads, RECIPES);
    add_table_test(tests, validation_rows_leave_no_trace_in_the_weights, RECIPES);
    add_table_test(tests, a_base_helps_a_few_rows_and_is_folded_in, SOLVERS);
    add_table_test(tests, scores_are_fitted_on_any_scale, SOLVERS);
    tcase_add_test(tests, ratings_reach_words_that_the_corpus_lacks);
    tcase_add_test(tests, learns_from_words_that_occur_once_in_a_tiny_corpus);
    add_table_test(tests, triples_bring_the_closing_tokens, SOLVERS);
    add_table_test(tests, refuses_with_the_cause, REFUSALS);
    add_table_test(tests, stops_when_cancelled, RECIPES);
    add_table_test(tests, sparse_gradients_agree_with_finite_differences, CLASS_COUNTS);
}
