#include "support/sort.h"

#include "support/array.h"

#include <stdint.h>

enum { DIGIT_BITS = 11, DIGIT_VALUES = 1 << DIGIT_BITS };

/* Doubles that are not negative sort as their bits do. */
static size_t digit_of(double key, unsigned shift) {
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return bits >> shift & (DIGIT_VALUES - 1);
}

static void sort_by_digit(const ts_ranked *from, ts_ranked *to, size_t count, unsigned shift) {
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[digit_of(from[i].key, shift) + 1]++;
    for (size_t digit = 1; digit < DIGIT_VALUES; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[digit_of(from[i].key, shift)]++] = from[i];
}

bool ts_sort_ascending(ts_ranked *items, size_t count) {
    ts_ranked *spare = TS_NEW(ts_ranked, count);
    if (!spare)
        return false;
    for (unsigned shift = 0; shift < 64; shift += 2 * DIGIT_BITS) {
        sort_by_digit(items, spare, count, shift);
        sort_by_digit(spare, items, count, shift + DIGIT_BITS);
    }
    free(spare);
    return true;
}
