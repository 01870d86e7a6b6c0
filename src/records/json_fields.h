/* Where tweets and posts keep their text, label and date. */
#ifndef TS_RECORDS_JSON_FIELDS_H
#define TS_RECORDS_JSON_FIELDS_H

#include "records/reader.h"

#include <json-c/json.h>

typedef struct {
    json_object *value; /* NULL also for JSON's null */
    bool found;
    bool vague; /* found under a name such as "message", which an envelope may have too */
    const char *key, *rival; /* two keys with equally usual names, when `rival` is set */
} ts_json_field;

/* The text (under TS_TAG_NONE) or the tag: at `path`, or where it usually is if that is NULL.
 * `originals` maps ids to the tweets that a page includes, and may be NULL. */
ts_json_field ts_json_find(json_object *record, ts_tag_kind kind, const char *path,
                           json_object *originals);

/* The key of the array of tweets that makes `record` a page; else NULL. */
const char *ts_json_page_key(json_object *record);
/* Leaves `originals` NULL when the record includes no tweets. False when memory runs out. */
bool ts_json_index_originals(json_object *record, json_object **originals);

#endif
