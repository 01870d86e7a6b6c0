/* Composing JSON on one line. `key` is NULL for an array's element and for the outermost value. */
#ifndef TS_REPORT_JSON_H
#define TS_REPORT_JSON_H

#include "report/document.h"

void json_open(document *out, const char *key, char bracket);
void json_close(document *out, char bracket);

/* What is not finite becomes null. */
void json_number(document *out, const char *key, double value);
void json_count(document *out, const char *key, size_t count);
void json_switch(document *out, const char *key, bool value);
/* NULL becomes null. */
void json_string(document *out, const char *key, const char *string);
void json_text(document *out, const char *key, ts_text text);

void json_numbers(document *out, const char *key, const double *values, size_t count);
void json_strings(document *out, const char *key, const char *const *strings, size_t count);

#endif
