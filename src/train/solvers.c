#include "train/solvers.h"

#include "support/array.h"
#include "support/error.h"

#include <lbfgs.h>
#include <math.h>

/* With more, each step that L-BFGS remembers costs more time than it saves. */
enum { MANY_WEIGHTS = 10000 };

bool ts_descend(const ts_objective *objective, double learning_rate, int steps, double *theta,
                ts_error *error) {
    double *gradient = TS_NEW(double, objective->size), cost = 0;
    bool ok = gradient
                  ? objective->cost_and_gradient(objective->context, theta, &cost, gradient, error)
                  : ts_fail_memory(error);
    double first_cost = cost;
    for (int step = 1; ok && step <= steps && isfinite(cost); step++) {
        for (size_t i = 0; i < objective->size; i++)
            theta[i] -= learning_rate * gradient[i];
        ok = objective->cost_and_gradient(objective->context, theta, &cost, gradient, error) &&
             objective->after_step(objective->context, step, cost, error);
    }
    free(gradient);
    if (ok && !(cost <= first_cost * (1 + 1e-9)))
        return ts_fail(error, TS_ERROR_DATA,
                       "gradient descent diverged: the cost rose from %.4g; "
                       "use a learning rate below %g, or the solver lbfgs, which needs none",
                       first_cost, learning_rate);
    return ok;
}

typedef struct {
    const ts_objective *objective;
    ts_error *error;
    bool ok;
} run;

static double evaluate(void *context, const double *theta, double *gradient, int size,
                       double step) {
    (void)size, (void)step;
    run *state = context;
    double cost = NAN;
    state->ok = state->ok && state->objective->cost_and_gradient(state->objective->context, theta,
                                                                 &cost, gradient, state->error);
    return cost;
}

static int report_step(void *context, const double *theta, const double *gradient, double cost,
                       double theta_norm, double gradient_norm, double step_length, int size,
                       int step, int evaluations) {
    (void)theta, (void)gradient, (void)theta_norm, (void)gradient_norm, (void)step_length;
    (void)size, (void)evaluations;
    run *state = context;
    state->ok = state->ok &&
                state->objective->after_step(state->objective->context, step, cost, state->error);
    return !state->ok;
}

bool ts_minimize(const ts_objective *objective, double tolerance, int most_steps, double *theta,
                 ts_error *error) {
    if (objective->size > INT32_MAX)
        return ts_fail(error, TS_ERROR_LIMIT,
                       "too many weights for L-BFGS; use the solver adagrad");
    lbfgs_parameter_t settings;
    lbfgs_parameter_init(&settings);
    settings.m = objective->size > MANY_WEIGHTS ? 3 : 10;
    settings.epsilon = 1e-12;
    settings.past = 3;
    settings.delta = tolerance;
    settings.max_iterations = most_steps;

    /* A line search that gives up leaves the best theta so far: rounding allows no better. */
    run state = {objective, error, true};
    int code = lbfgs((int)objective->size, theta, NULL, evaluate, report_step, &state, &settings);
    return state.ok && (code != LBFGSERR_OUTOFMEMORY || ts_fail_memory(error));
}
