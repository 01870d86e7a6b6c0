#include "support/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ts_error_set(ts_error *error, ts_status status, const char *format, ...) {
    if (!error)
        return;
    error->status = status;
    error->system_errno = status == TS_ERROR_SYSTEM ? errno : 0;

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    if (status == TS_ERROR_SYSTEM) {
        size_t length = strlen(error->message);
        errno = error->system_errno;
        snprintf(error->message + length, sizeof error->message - length, ": %m");
    }
}
