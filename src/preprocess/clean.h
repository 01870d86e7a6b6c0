/* Undoes what transport and keyboards do to text, before tokens are looked for. */
#ifndef TS_PREPROCESS_CLEAN_H
#define TS_PREPROCESS_CLEAN_H

#include "support/array.h"
#include "tweetsent.h"

/* Replaces the content of `out` with valid UTF-8: HTML entities and literal \uXXXX decoded,
 * invisible characters dropped, and look-alikes of ASCII replaced by it. */
bool ts_clean(ts_text chunk, ts_bytes *out);

#endif
