/* Checking and mending UTF-8. */
#ifndef TS_RECORDS_UTF8_H
#define TS_RECORDS_UTF8_H

#include "records/arena.h"

#define TS_REPLACEMENT "\xef\xbf\xbd"

bool ts_utf8_is_valid(ts_text text);
size_t ts_utf8_count_bad(ts_text text);
/* Points `text` at a copy with U+FFFD for each of its `bad_count` bad bytes.
 * False when memory runs out. */
bool ts_utf8_mend(ts_arena *arena, ts_text *text, size_t bad_count);

#endif
