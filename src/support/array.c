#include "support/array.h"

#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>

void *ts_array_grow(void *block, size_t *capacity, size_t needed, size_t item_size) {
    size_t larger = TS_MAX(needed + 16, *capacity + *capacity / 2);
    void *grown = ts_resize(block, larger, item_size);
    if (!grown)
        return block;
    *capacity = larger;
    return grown;
}

bool ts_bytes_format(ts_bytes *bytes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !TS_RESERVE(*bytes, (size_t)length + 1))
        return false;

    va_start(arguments, format);
    vsnprintf(bytes->at + bytes->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    bytes->count += (size_t)length;
    return true;
}
