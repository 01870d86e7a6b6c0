/* The bytes of a file or pipe, unzipped and converted to UTF-8. */
#ifndef TS_RECORDS_SOURCE_H
#define TS_RECORDS_SOURCE_H

#include "support/array.h"
#include "tweetsent.h"

typedef struct ts_source ts_source;

enum { TS_WAIT_FOREVER = -1 };

/* "-" is stdin. `encoding` may be NULL. */
ts_source *ts_source_open(const char *path, const char *encoding, ts_error *error);
void ts_source_close(ts_source *source);
/* The path, or "stdin". */
const char *ts_source_name(const char *path);

/* Appends about `wanted` bytes; fewer if the input ends, or pauses for `patience_ms` after the
 * first of them. What cannot be converted comes out as a byte that is not valid UTF-8. */
bool ts_source_read(ts_source *source, ts_bytes *out, size_t wanted, int patience_ms,
                    ts_error *error);
bool ts_source_ended(const ts_source *source);

#endif
