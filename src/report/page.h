/* The frame of a self-contained HTML page. Titles and remarks are trusted; names are escaped. */
#ifndef TS_REPORT_PAGE_H
#define TS_REPORT_PAGE_H

#include "report/document.h"

/* Leaves the header open for a line about the sources; page_body() closes it. */
void page_begin(document *out, const char *title);
void page_body(document *out);
void page_end(document *out);

/* As plain text, and without their folders, since a page gets shared. */
void put_file_names(document *out, const char *const *paths, size_t count);

/* A headline figure. Tiles go before the cards. */
void put_tile(document *out, const char *name, const char *value, const char *remark);

/* `css_class` is "" or "wide". */
void card_begin(document *out, const char *css_class, const char *title, const char *remark);
void card_end(document *out);

/* Escapes each line of `plain`, puts it between `open` and `close`, and frees `plain`. */
void put_lines(document *out, document *plain, const char *open, const char *close);

#endif
