/* Text composed in memory. Running out of memory sets `failed`, so that a writer checks once, at
 * the end. All zero is an empty document. */
#ifndef TS_REPORT_DOCUMENT_H
#define TS_REPORT_DOCUMENT_H

#include "support/array.h"
#include "tweetsent.h"

#include <stdarg.h>

typedef struct {
    ts_bytes bytes;
    bool failed;
} document;

__attribute__((format(printf, 2, 3))) void put(document *out, const char *format, ...);
__attribute__((format(printf, 2, 0))) void put_list(document *out, const char *format,
                                                    va_list arguments);
void put_bytes(document *out, ts_text text);

/* Anyone's text as one line that cannot steer a terminal: breaks and tabs become spaces; other
 * controls, direction overrides and invalid bytes become U+FFFD. */
void put_plain(document *out, ts_text text);
/* The same, escaped for an HTML element or attribute. */
void put_html(document *out, ts_text text);
/* The same as a cell that no spreadsheet runs as a formula. */
void put_cell(document *out, ts_text text, char separator);
/* A JSON string, which keeps as escapes the characters that put_plain() replaces. */
void put_json_string(document *out, ts_text text);

/* Lasts until the next write. */
ts_text document_text(const document *out);
/* Frees `part`, a document that went into `out`, and passes on its failure. */
void document_release(document *part, document *out);

/* The terminal columns that plain text takes. */
size_t text_width(ts_text text);

/* A number as people read it. Use `.text` within the expression that made it. NaN gives "-". */
typedef struct {
    char text[40];
} figure;

figure as_count(size_t count);       /* 14,640 */
figure as_percent(double share);     /* 83.7% */
figure as_decimal(double value);     /* 0.2252 */
figure as_weight(double value);      /* +0.2252, or +6e-08 */
figure as_significant(double value); /* six digits, at any size */

#endif
