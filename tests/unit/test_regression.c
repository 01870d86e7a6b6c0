#include "fixtures.h"
#include "suite.h"

#include "model/logistic.h"
#include "support/random.h"
#include "train/regression.h"
#include "train/solvers.h"

#include <math.h>

START_TEST(exactly_one_half_is_positive) {
    const double h[] = {0.3, 0.8, 0.5};
    const bool expected[] = {false, true, true};
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(ts_is_positive(h[i], 0.5), expected[i]);
    ck_assert_double_eq(ts_sigmoid(0), 0.5);
    ck_assert_double_eq_tol(ts_sigmoid(4.92), 0.9927537604041685, 1e-15);
}

START_TEST(nothing_overflows_at_any_margin) {
    double huge = 1e300, three[] = {-1e300, 0, 1e300}, probabilities[3];
    ck_assert_double_eq(ts_sigmoid(huge), 1);
    ck_assert_double_eq(ts_sigmoid(-huge), 0);
    ck_assert_double_eq(ts_loss(2, &huge, 1), 0);
    ck_assert_double_eq(ts_loss(2, &huge, 0), huge);
    ck_assert_double_eq(ts_loss(3, three, 1), huge);
    ts_probabilities(3, three, probabilities);
    ck_assert(probabilities[0] == 0 && probabilities[1] == 0 && probabilities[2] == 1);
}

START_TEST(contrasts_keep_lengths_and_invert) {
    double outputs[] = {0.5, -2, 3, 1}, scores[5], back[4];
    ts_outputs_to_scores(5, outputs, scores);
    ts_scores_to_outputs(5, scores, back);
    ck_assert_double_eq_tol(ts_dot(scores, scores, 5), ts_dot(outputs, outputs, 4), 1e-12);
    for (size_t o = 0; o < 4; o++)
        ck_assert_double_eq_tol(back[o], outputs[o], 1e-12);
}

static double cost_at(const ts_regression *problem, const double *theta, double *gradient) {
    double cost;
    ck_assert(ts_cost_and_gradient(problem, theta, &cost, gradient, NULL));
    return cost;
}

static const size_t CLASS_COUNTS[] = {0, 2, 3};

START_TEST(gradients_agree_with_finite_differences) {
    enum { ROWS = 20, MOST_WEIGHTS = 18 };
    const double class_weights[] = {0.5, 2, 1}, nudge = 1e-6;
    double variables[2 * ROWS], targets[ROWS], theta[MOST_WEIGHTS], gradient[MOST_WEIGHTS];
    uint64_t random = 7;
    for (size_t i = 0; i < TS_COUNT_OF(variables); i++) {
        variables[i] = (double)ts_random_below(&random, 200) / 100 - 1;
        theta[i % MOST_WEIGHTS] = (double)ts_random_below(&random, 200) / 100 - 1;
        targets[i % ROWS] = (double)ts_random_below(&random, TS_MAX(2, CLASS_COUNTS[_i]));
    }
    ts_regression problem = {ROWS,
                             2,
                             variables,
                             targets,
                             .class_count = CLASS_COUNTS[_i],
                             .class_weights = class_weights,
                             .penalty = 0.7,
                             .threads = 1};
    ck_assert(ts_polynomial_init(&problem.polynomial, 2, 2));
    cost_at(&problem, theta, gradient);
    for (size_t i = 0; i < ts_theta_size(&problem); i++) {
        double unused[MOST_WEIGHTS];
        theta[i] += nudge;
        double above = cost_at(&problem, theta, unused);
        theta[i] -= 2 * nudge;
        double below = cost_at(&problem, theta, unused);
        theta[i] += nudge;
        ck_assert_double_eq_tol(gradient[i], (above - below) / (2 * nudge), 1e-7);
    }
}

START_TEST(the_penalty_leaves_out_the_bias) {
    double variable = 0, target = 3, theta[] = {3, 2}, gradient[2];
    ts_regression problem = {1, 1, &variable, &target, .penalty = 10, .threads = 1};
    ts_polynomial_init(&problem.polynomial, 1, 1);
    ck_assert_double_eq(cost_at(&problem, theta, gradient), 10.0 / 2 * 2 * 2);
    ck_assert(gradient[0] == 0 && gradient[1] == 20);
}

static bool evaluate(void *problem, const double *theta, double *cost, double *gradient,
                     ts_error *error) {
    return ts_cost_and_gradient(problem, theta, cost, gradient, error);
}

static bool go_on(void *problem, int step, double cost, ts_error *error) {
    (void)problem, (void)step, (void)cost, (void)error;
    return true;
}

/* Sizes in hundreds of square metres from a typical house, and prices in thousands. */
static const double SIZES[] = {-1, -0.5, 0, 0.5, 1}, PRICES[] = {150, 290, 270, 410, 400};
static const double HELD_SIZES[] = {-0.8, 0.2, 0.8, 1.3}, HELD_PRICES[] = {205, 335, 400, 455};

static void fit_houses(int degree, double *training_cost, double *held_cost) {
    ts_regression problem = {5, 1, SIZES, PRICES, .threads = 1};
    ts_polynomial_init(&problem.polynomial, 1, degree);
    double theta[5] = {0}, gradient[5];
    ts_objective objective = {ts_theta_size(&problem), evaluate, go_on, &problem};
    ck_assert(ts_minimize(&objective, 1e-12, 500, theta, NULL));
    *training_cost = cost_at(&problem, theta, gradient);
    problem.row_count = 4;
    problem.variables = HELD_SIZES;
    problem.targets = HELD_PRICES;
    *held_cost = cost_at(&problem, theta, gradient);
}

START_TEST(a_fourth_order_polynomial_overfits_five_houses) {
    double line_training, line_held, quartic_training, quartic_held;
    fit_houses(1, &line_training, &line_held);
    fit_houses(4, &quartic_training, &quartic_held);
    ck_assert_double_eq_tol(line_training, 708, 1e-6); /* price = 304 + 124 size */
    ck_assert_double_lt(quartic_training, 1e-6);
    ck_assert_double_gt(quartic_held, 10000);
    ck_assert_double_lt(line_held, 100);
}

START_TEST(descent_converges_or_says_that_it_diverged) {
    ts_regression problem = {5, 1, SIZES, PRICES, .threads = 1};
    ts_polynomial_init(&problem.polynomial, 1, 1);
    ts_objective objective = {2, evaluate, go_on, &problem};
    double theta[2] = {0}, wild[2] = {0};
    ck_assert(ts_descend(&objective, 0.5, 200, theta, NULL));
    ck_assert_double_eq_tol(theta[0], 304, 1e-6);
    ck_assert_double_eq_tol(theta[1], 124, 1e-6);

    ts_error error;
    ck_assert(!ts_descend(&objective, 100, 1000, wild, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "diverged"));
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, exactly_one_half_is_positive);
    tcase_add_test(tests, nothing_overflows_at_any_margin);
    tcase_add_test(tests, contrasts_keep_lengths_and_invert);
    add_table_test(tests, gradients_agree_with_finite_differences, CLASS_COUNTS);
    tcase_add_test(tests, the_penalty_leaves_out_the_bias);
    tcase_add_test(tests, a_fourth_order_polynomial_overfits_five_houses);
    tcase_add_test(tests, descent_converges_or_says_that_it_diverged);
}
