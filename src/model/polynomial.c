#include "model/polynomial.h"

bool ts_polynomial_init(ts_polynomial *polynomial, size_t variable_count, int degree) {
    *polynomial = (ts_polynomial){.count = 1};
    size_t term = 0;
    for (int order = 1; order <= degree; order++)
        for (size_t end = polynomial->count; term < end; term++)
            for (size_t v = polynomial->variable[term]; v < variable_count; v++) {
                if (polynomial->count == TS_MAX_TERMS)
                    return false;
                polynomial->earlier[polynomial->count] = (uint8_t)term;
                polynomial->variable[polynomial->count++] = (uint8_t)v;
            }
    return true;
}

bool ts_polynomial_name(const ts_polynomial *polynomial, size_t term,
                        const char *const *variable_names, ts_bytes *out) {
    int powers[TS_MAX_CLASSES] = {0};
    bool ok = term > 0 || ts_bytes_format(out, "bias");
    for (; term > 0; term = polynomial->earlier[term])
        powers[polynomial->variable[term]]++;

    const char *separator = "";
    for (size_t v = 0; ok && v < TS_MAX_CLASSES; v++) {
        if (powers[v] == 0)
            continue;
        ok = ts_bytes_format(out, "%s%s", separator, variable_names[v]) &&
             (powers[v] == 1 || ts_bytes_format(out, "^%d", powers[v]));
        separator = "*";
    }
    return ok && TS_PUSH(*out, '\0');
}
