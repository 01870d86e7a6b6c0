/* Seeded random numbers (SplitMix64) that are the same on every machine. */
#ifndef TS_SUPPORT_RANDOM_H
#define TS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t ts_random_next(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

/* From 0 to bound - 1; the bound fits in 32 bits. */
static inline size_t ts_random_below(uint64_t *state, size_t bound) {
    return (ts_random_next(state) >> 32) * bound >> 32;
}

static inline void ts_shuffle(uint32_t *values, size_t count, uint64_t seed) {
    for (size_t left = count; left > 1; left--) {
        size_t chosen = ts_random_below(&seed, left);
        uint32_t last = values[left - 1];
        values[left - 1] = values[chosen];
        values[chosen] = last;
    }
}

#endif
