#include "support/memory.h"

#include <malloc.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20, MALLOC_OVERHEAD = 64 };

/* False unless the size leaves room to be rounded up. */
static bool find_size(size_t count, size_t item_size, size_t *size) {
    return !__builtin_mul_overflow(count, item_size, size) && *size <= SIZE_MAX / 2;
}

void *ts_resize(void *block, size_t count, size_t item_size) {
    size_t size;
    if (!find_size(count, item_size, &size))
        return NULL;
    if (size < 2 * HUGE_PAGE)
        return realloc(block, size);

    /* Linux keeps a mapping's huge pages when it moves only if it is a whole number of them. */
    size += -(size + MALLOC_OVERHEAD) & (HUGE_PAGE - 1);
    char *resized = realloc(block, size);
    if (!resized)
        return NULL;
    /* The whole mapping, or the system would split it and realloc could no longer move it. */
    size_t before = (uintptr_t)resized & (uintptr_t)(getpagesize() - 1);
    madvise(resized - before, before + malloc_usable_size(resized), MADV_HUGEPAGE);
    return resized;
}

void *ts_table_new(size_t count, size_t item_size) {
    size_t size;
    if (!find_size(count, item_size, &size))
        return NULL;
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;

    /* calloc leaves large blocks untouched until they are used, which aligned_alloc and memset
     * would not. The block's own address goes just before the table. */
    char *block = calloc(size + alignment + sizeof(void *), 1);
    if (!block)
        return NULL;
    char *table = block + sizeof(void *);
    table += -(uintptr_t)table & (alignment - 1);
    ((void **)table)[-1] = block;
    if (alignment == HUGE_PAGE)
        madvise(table, size, MADV_HUGEPAGE);
    return table;
}

void ts_table_free(void *table) {
    if (table)
        free(((void **)table)[-1]);
}
