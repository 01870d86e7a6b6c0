/* Parsing framed JSON. */
#ifndef TS_RECORDS_JSON_RECORDS_H
#define TS_RECORDS_JSON_RECORDS_H

#include "records/reader.h"

/* Replaces each of the block's records with the tweets in it: none for a blank line, several for
 * a page. False when memory runs out. */
bool ts_json_parse(ts_block *block, const ts_reader_options *options);

#endif
