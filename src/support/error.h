/* Filling in a ts_error. Each call returns false, so that a failing function can return it. */
#ifndef TS_SUPPORT_ERROR_H
#define TS_SUPPORT_ERROR_H

#include "tweetsent.h"

__attribute__((format(printf, 3, 4))) void ts_error_set(ts_error *error, ts_status status,
                                                        const char *format, ...);

/* Macros, so that the compiler and the analyzer see the false. */
#define ts_fail(...) (ts_error_set(__VA_ARGS__), ts_failed())
#define ts_fail_memory(error) ts_fail(error, TS_ERROR_MEMORY, "out of memory")
/* Appends ": " and the meaning of errno. */
#define ts_fail_system(error, ...) ts_fail(error, TS_ERROR_SYSTEM, __VA_ARGS__)

static inline bool ts_failed(void) {
    return false;
}

#endif
