/* The terms of a polynomial in several variables, lowest degree first: 1, a, b, a^2, a*b, b^2... */
#ifndef TS_MODEL_POLYNOMIAL_H
#define TS_MODEL_POLYNOMIAL_H

#include "support/array.h"
#include "tweetsent.h"

enum { TS_MAX_TERMS = 256 };

/* Each term after the first is an earlier term times one variable. */
typedef struct {
    size_t count;
    uint8_t earlier[TS_MAX_TERMS], variable[TS_MAX_TERMS];
} ts_polynomial;

/* False when there would be more than TS_MAX_TERMS. */
bool ts_polynomial_init(ts_polynomial *polynomial, size_t variable_count, int degree);

static inline void ts_polynomial_expand(const ts_polynomial *polynomial, const double *variables,
                                        double *terms) {
    terms[0] = 1;
    for (size_t i = 1; i < polynomial->count; i++)
        terms[i] = terms[polynomial->earlier[i]] * variables[polynomial->variable[i]];
}

/* Appends a name such as "a^2*b", and a NUL. */
bool ts_polynomial_name(const ts_polynomial *polynomial, size_t term,
                        const char *const *variable_names, ts_bytes *out);

#endif
