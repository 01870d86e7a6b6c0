/* A stable sort by a number. On a validation set, qsort takes longer than classifying it. */
#ifndef TS_SUPPORT_SORT_H
#define TS_SUPPORT_SORT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    double key; /* not negative */
    size_t payload;
} ts_ranked;

/* False when memory runs out. */
bool ts_sort_ascending(ts_ranked *items, size_t count);

#endif
