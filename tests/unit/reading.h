/* Runs the record reader on bytes in memory. */
#ifndef TS_TESTS_READING_H
#define TS_TESTS_READING_H

#include "records/reader.h"

/* A line for each record, "LINE:TAG|TEXT" or "LINE:!PROBLEM", with ~ for a text that is absent.
 * A refusal gives "error" and its message, without the file's name. The caller frees it. */
char *read_all(ts_text content, ts_reader_options options);

#endif
