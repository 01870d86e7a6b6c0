/* Checking a whole ts_options. The rest of settings.c is declared in the public header. */
#ifndef TS_MODEL_SETTINGS_H
#define TS_MODEL_SETTINGS_H

#include "tweetsent.h"

enum { TS_FEWEST_TABLE_BITS = 8, TS_MOST_TABLE_BITS = 26 };

/* Every setting is within its range. */
bool ts_check_settings(const ts_options *options, ts_error *error);

/* Copies the settings that shape tokens. */
void ts_copy_token_settings(ts_options *to, const ts_options *from);

#endif
