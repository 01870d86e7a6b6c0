/* Memory for large tables that are read in random order. */
#ifndef TS_SUPPORT_MEMORY_H
#define TS_SUPPORT_MEMORY_H

#include <stddef.h>

/* GCC drops a call to a function that only prefetches, unless it has inlined it first. */
#define TS_PREFETCHER static inline __attribute__((always_inline))

/* Zeroed, aligned to a cache line, and on huge pages where the system grants them: with small
 * pages, finding the page costs more than reading the entry. NULL when memory runs out. */
void *ts_table_new(size_t count, size_t item_size);
void ts_table_free(void *table);

/* reallocarray() with the same wish for huge pages. */
void *ts_resize(void *block, size_t count, size_t item_size);

#endif
