/* Finding the records in JSON without parsing them, so that an array of any size streams. */
#ifndef TS_RECORDS_JSON_FRAME_H
#define TS_RECORDS_JSON_FRAME_H

#include "records/frame.h"

/* All zero before the first frame. */
typedef struct {
    bool in_array;
    size_t column; /* of the next byte */
} ts_json_framer;

/* Whether the input starts like JSON, or like an account archive. */
bool ts_json_begins(ts_text input);
/* Whether each line is a record, so that no framer is needed. `expected` settles doubt. */
bool ts_json_is_lines(ts_unread input, bool expected);
/* Records one after another or in arrays, laid out in any way. */
bool ts_frame_json(ts_json_framer *framer, ts_unread input, ts_frame *frame);

/* Takes the next key, value or element off the inside of a well-formed object or array.
 * Empty after the last. */
ts_text ts_json_take(ts_text *rest);

#endif
