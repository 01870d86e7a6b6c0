#include "records/json_records.h"

#include "records/cells.h"
#include "records/json_fields.h"
#include "records/json_frame.h"
#include "records/names.h"

#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

typedef struct {
    ts_block *block; /* finished records go to its `spare` */
    const ts_reader_options *options;
    json_tokener *tokener;
    json_object *originals;
    const char *page_key;
} parser;

static bool add_bad(parser *json, ts_record record, const char *problem) {
    ts_text kept = ts_text_of(problem);
    if (!ts_arena_keep(&json->block->arena, &kept))
        return false;
    record.problem = kept.data;
    return TS_PUSH(json->block->spare, record);
}

static bool is_escape(const char *at, const char *end, const char *second_digits) {
    return end - at >= 6 && at[0] == '\\' && at[1] == 'u' && (at[2] == 'd' || at[2] == 'D') &&
           at[3] && strchr(second_digits, at[3]) && isxdigit((unsigned char)at[4]) &&
           isxdigit((unsigned char)at[5]);
}

/* Half a surrogate pair, left by cutting a tweet off, has no UTF-8 form and stops many parsers. */
static void replace_lone_surrogates(char *at, const char *end) {
    while (at < end && (at = memchr(at, '\\', (size_t)(end - at)))) {
        if (is_escape(at, end, "89abAB") && is_escape(at + 6, end, "cdefCDEF"))
            at += 6;
        else if (is_escape(at, end, "89abcdefABCDEF"))
            memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        at += TS_MIN(2, end - at);
    }
}

/* JSON strings hold no line breaks, so every one is layout, as is the indentation after it. */
static size_t join_lines(char *text, size_t length) {
    if (!memchr(text, '\n', length) && !memchr(text, '\r', length))
        return length;
    char *next = text;
    bool after_break = false;
    for (size_t i = 0; i < length; i++) {
        after_break = text[i] == '\n' || text[i] == '\r' ||
                      (after_break && (text[i] == ' ' || text[i] == '\t'));
        if (!after_break)
            *next++ = text[i];
    }
    return (size_t)(next - text);
}

/* Too many would take gigabytes as json-c objects. */
static bool has_too_many_values(ts_text raw) {
    size_t count = 0;
    bool in_string = false;
    for (size_t i = 0; raw.length > TS_MAX_JSON_VALUES && i < raw.length; i++) {
        char byte = raw.data[i];
        in_string ^= byte == '"';
        i += byte == '\\';
        count += !in_string && (byte == ',' || byte == '{' || byte == '[');
    }
    return count > TS_MAX_JSON_VALUES;
}

static ts_json_field find(const parser *json, json_object *tweet, ts_tag_kind kind) {
    const char *path = kind == TS_TAG_NONE ? json->options->text : json->options->tag;
    /* In a page, "data.text" and "data[].text" mean the text of each tweet. */
    size_t length = json->page_key ? strlen(json->page_key) : 0;
    if (path && length && strncmp(path, json->page_key, length) == 0 && strspn(path + length, ".["))
        path += length;
    return ts_json_find(tweet, kind, path, json->originals);
}

static bool keep_value(parser *json, ts_json_field field, ts_text *value) {
    if (!field.found)
        return true;
    /* Python writes a missing value as NaN. */
    bool missing = !field.value || (json_object_is_type(field.value, json_type_double) &&
                                    isnan(json_object_get_double(field.value)));
    const char *string = missing ? "" : json_object_get_string(field.value);
    if (!string)
        return false;
    *value = ts_trim(json_object_is_type(field.value, json_type_string)
                         ? (ts_text){string, (size_t)json_object_get_string_len(field.value)}
                         : ts_text_of(string));
    return ts_arena_keep(&json->block->arena, value);
}

static bool add_ambiguous(parser *json, ts_record record, ts_json_field field, ts_tag_kind kind) {
    char problem[256];
    snprintf(problem, sizeof problem, "both '%s' and '%s' could hold the %s (choose with %s)",
             field.key, field.rival, ts_tag_noun(kind), ts_tag_option(kind));
    return add_bad(json, record, problem);
}

static bool add_tweet(parser *json, ts_record record, json_object *tweet) {
    if (json_object_is_type(tweet, json_type_object)) {
        json_object_object_foreach(tweet, key, value) {
            (void)value;
            if (key[0] == 'p')
                record.earlier_predictions =
                    TS_MAX(record.earlier_predictions, ts_prediction_round(ts_text_of(key)));
        }
    } else if (!json_object_is_type(tweet, json_type_string)) {
        return add_bad(json, record, "the record is not a JSON object");
    }
    ts_tag_kind kind = json->options->tag_kind;
    ts_json_field text = find(json, tweet, TS_TAG_NONE);
    ts_json_field tag = kind == TS_TAG_NONE ? (ts_json_field){0} : find(json, tweet, kind);
    if (text.rival)
        return add_ambiguous(json, record, text, TS_TAG_NONE);
    if (tag.rival)
        return add_ambiguous(json, record, tag, kind);
    return keep_value(json, text, &record.text) && keep_value(json, tag, &record.tag) &&
           TS_PUSH(json->block->spare, record);
}

static ts_text inside(ts_text container) {
    return container.length ? (ts_text){container.data + 1, container.length - 1} : container;
}

/* Of keys that repeat, json-c keeps the last. */
static ts_text raw_member(ts_text object, const char *wanted) {
    ts_text found = {object.data, 0}, rest = inside(object);
    for (ts_text key; (key = ts_json_take(&rest)).length;) {
        ts_text value = ts_json_take(&rest);
        if (key.length > 2 && ts_text_is((ts_text){key.data + 1, key.length - 2}, wanted))
            found = value;
    }
    return found;
}

/* Each tweet keeps its own bytes: json-c would round an id that has more than 64 bits. */
static bool add_each(parser *json, ts_record record, json_object *array) {
    ts_text rest = inside(record.raw);
    for (size_t i = 0; i < json_object_array_length(array); i++) {
        record.raw = ts_json_take(&rest);
        json_object *tweet = json_object_array_get_idx(array, i);
        char opening = json_object_is_type(tweet, json_type_string) ? '"' : '{';
        bool located = record.raw.length >= 2 && record.raw.data[0] == opening;
        if (!add_tweet(json, record, located ? tweet : NULL))
            return false;
    }
    return true;
}

static bool add_parsed(parser *json, ts_record record, json_object *root) {
    if (json_object_is_type(root, json_type_array))
        return add_each(json, record, root);
    const char *page_key = ts_json_page_key(root);
    ts_json_field text = page_key ? find(json, root, TS_TAG_NONE) : (ts_json_field){0};
    if (!page_key || (text.found && !text.vague))
        return add_tweet(json, record, root);
    json->page_key = page_key;
    record.raw = raw_member(record.raw, page_key);
    return add_each(json, record, json_object_object_get(root, page_key));
}

static bool add_unparsed(parser *json, ts_record record) {
    enum json_tokener_error status = json_tokener_get_error(json->tokener);
    char problem[128];
    if (status == json_tokener_error_depth)
        snprintf(problem, sizeof problem, "the JSON is nested more than %d deep",
                 TS_MAX_JSON_DEPTH);
    else if (status == json_tokener_continue && strchr("{[\"", record.raw.data[0]))
        snprintf(problem, sizeof problem, "the JSON record is cut off");
    else if (status == json_tokener_continue || status == json_tokener_success)
        snprintf(problem, sizeof problem, "the record is not a JSON object");
    else
        snprintf(problem, sizeof problem, "invalid JSON (%s)", json_tokener_error_desc(status));
    return add_bad(json, record, problem);
}

static bool parse_record(parser *json, ts_record record) {
    char *bytes = (char *)record.raw.data; /* the block's own */
    record.raw.length = join_lines(bytes, record.raw.length);
    replace_lone_surrogates(bytes, bytes + record.raw.length);
    record.raw = ts_trim(record.raw);
    if (!record.raw.length)
        return true;
    if (record.raw.length > 1 && record.raw.data[record.raw.length - 1] == ',')
        record.raw = ts_trim((ts_text){record.raw.data, record.raw.length - 1});
    if (has_too_many_values(record.raw))
        return add_bad(
            json, record,
            "the record has more than 2,000,000 values (split it, as with jq -c '.data[]')");

    json_tokener_reset(json->tokener);
    errno = 0;
    json_object *root =
        json_tokener_parse_ex(json->tokener, record.raw.data, (int)record.raw.length);
    json->originals = NULL;
    json->page_key = NULL;
    /* json-c has no error code for running out of memory. */
    bool whole = root && json_tokener_get_parse_end(json->tokener) == record.raw.length;
    bool ok =
        whole ? ts_json_index_originals(root, &json->originals) && add_parsed(json, record, root)
              : errno != ENOMEM && add_unparsed(json, record);
    json_object_put(json->originals);
    json_object_put(root);
    return ok;
}

static bool parse_records(ts_block *block, const ts_reader_options *options) {
    parser json = {
        .block = block, .options = options, .tokener = json_tokener_new_ex(TS_MAX_JSON_DEPTH + 1)};
    if (!json.tokener)
        return false;
    json_tokener_set_flags(json.tokener, JSON_TOKENER_STRICT);
    bool ok = true;
    for (size_t i = 0; ok && i < block->records.count; i++) {
        ts_record record = block->records.at[i];
        ok = record.problem ? TS_PUSH(block->spare, record) : parse_record(&json, record);
    }
    json_tokener_free(json.tokener);
    return ok;
}

bool ts_json_parse(ts_block *block, const ts_reader_options *options) {
    /* json-c copies the thread's locale for each record, under a lock that all threads share.
     * glibc makes no copy of this one. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        return false;
    locale_t earlier = uselocale(plain);
    block->spare.count = 0;
    bool ok = parse_records(block, options);
    uselocale(earlier);
    freelocale(plain);

    ts_records framed = block->records;
    block->records = block->spare;
    block->spare = framed;
    return ok;
}
