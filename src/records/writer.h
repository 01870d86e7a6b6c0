/* Appending values to CSV and JSON output. Each call returns false when memory runs out. */
#ifndef TS_RECORDS_WRITER_H
#define TS_RECORDS_WRITER_H

#include "support/array.h"
#include "tweetsent.h"

/* Quotes the cell if need be, and puts ' before text that a spreadsheet would run as a formula. */
bool ts_write_cell(ts_bytes *out, ts_text text, char separator);
/* With its quotes. `text` is valid UTF-8. */
bool ts_write_json_string(ts_bytes *out, ts_text text);
/* A finite number with four decimals. */
bool ts_write_decimal(ts_bytes *out, double value);

#endif
