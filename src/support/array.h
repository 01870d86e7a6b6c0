/* Growable arrays of any type. All zero is an empty array; free(array.at) releases it. */
#ifndef TS_SUPPORT_ARRAY_H
#define TS_SUPPORT_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define TS_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))
#define TS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TS_MAX(a, b) ((a) > (b) ? (a) : (b))

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define TS_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

typedef TS_ARRAY(char) ts_bytes;

/* The larger block, or the old one with `capacity` unchanged when memory runs out. */
void *ts_array_grow(void *block, size_t *capacity, size_t needed, size_t item_size);

/* Makes room for `extra` more items. False when memory runs out. */
#define TS_RESERVE(array, extra)                                                                   \
    (((array).at && (array).count + (extra) < (array).capacity) ||                                 \
     ((array).at = ts_array_grow((array).at, &(array).capacity, (array).count + (extra),           \
                                 sizeof(__typeof__(*(array).at))),                                 \
      (array).at && (array).count + (extra) < (array).capacity))

#define TS_PUSH(array, ...)                                                                        \
    (TS_RESERVE(array, 1) && ((array).at[(array).count++] = (__VA_ARGS__), true))

static inline bool ts_bytes_append(ts_bytes *bytes, const void *data, size_t length) {
    if (!TS_RESERVE(*bytes, length))
        return false;
    if (length)
        memcpy(bytes->at + bytes->count, data, length);
    bytes->count += length;
    return true;
}

/* Keeps a NUL after the last byte. */
__attribute__((format(printf, 2, 3))) bool ts_bytes_format(ts_bytes *bytes, const char *format,
                                                           ...);

/* calloc that never answers NULL for an empty array. */
#define TS_NEW(type, count) ((type *)calloc((size_t)(count) + 1, sizeof(type)))

#endif
