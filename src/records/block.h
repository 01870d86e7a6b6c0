/* Turning framed records into texts and tags: the part of reading that runs in parallel. */
#ifndef TS_RECORDS_BLOCK_H
#define TS_RECORDS_BLOCK_H

#include "records/table.h"

/* False when memory runs out. */
bool ts_parse_records(ts_block *block, ts_format format, const ts_table *table,
                      const ts_reader_options *options);

#endif
