#include "records/json_fields.h"

#include "records/frame.h"
#include "records/names.h"

static size_t length_of(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

/* json-c answers NULL for anything that is not an object, so look-ups can be chained. */
static json_object *member(json_object *object, const char *key) {
    return json_object_object_get(object, key);
}

static const char *string_of(json_object *value) {
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

static struct lh_entry *first_member(json_object *object) {
    return json_object_is_type(object, json_type_object)
               ? lh_table_head(json_object_get_object(object))
               : NULL;
}

static bool is_scalar(json_object *value) {
    return !json_object_is_type(value, json_type_object) &&
           !json_object_is_type(value, json_type_array);
}

/* The earliest of `keys` whose value has the type, or NULL. Few values have it, so going through
 * the members beats looking up each key. */
static const char *first_key_of_type(json_object *record, json_type type, const char *const *keys,
                                     size_t count) {
    size_t first = count;
    for (struct lh_entry *entry = first_member(record); entry; entry = lh_entry_next(entry))
        if (json_object_is_type(lh_entry_v(entry), type))
            for (size_t i = 0; i < first; i++)
                first = strcmp(lh_entry_k(entry), keys[i]) == 0 ? i : first;
    return first < count ? keys[first] : NULL;
}

/* One level into the envelopes of API v2, account archives and Bluesky; NULL at the tweet. */
static json_object *unwrap(json_object *record) {
    static const char *const envelopes[] = {"data",   "tweet", "commit", "post",
                                            "record", "value", "legacy"};
    const char *key =
        first_key_of_type(record, json_type_object, envelopes, TS_COUNT_OF(envelopes));
    return key ? member(record, key) : NULL;
}

static ts_json_field step(json_object *parent, ts_text key) {
    ts_json_field field = {0};
    char *digits_end;
    size_t index = strtoul(key.data, &digits_end, 10);
    if (digits_end == key.data + key.length && index < length_of(parent))
        return (ts_json_field){.value = json_object_array_get_idx(parent, index), .found = true};
    for (struct lh_entry *entry = first_member(parent); entry; entry = lh_entry_next(entry)) {
        const char *name = lh_entry_k(entry);
        if (strncasecmp(name, key.data, key.length) == 0 && !name[key.length] &&
            (!field.found || ts_text_is(key, name)))
            field = (ts_json_field){.value = lh_entry_v(entry), .found = true};
    }
    return field;
}

/* Takes a.b, a[0].b, a.0.b and $.a.b, and a key that has dots in it. */
static ts_json_field at_path(json_object *record, const char *path) {
    ts_json_field field = step(record, ts_text_of(path));
    if (field.found)
        return field;
    field.value = record;
    path += strncmp(path, "$.", 2) == 0;
    for (size_t length; *(path += strspn(path, ".[]")); path += length) {
        length = strcspn(path, ".[]");
        field = step(field.value, (ts_text){path, length});
    }
    return field;
}

static ts_json_field by_usual_name(json_object *record, ts_tag_kind kind) {
    ts_json_field field = {0};
    int best = 0;
    for (struct lh_entry *entry = first_member(record); entry; entry = lh_entry_next(entry)) {
        const char *key = lh_entry_k(entry);
        json_object *value = lh_entry_v(entry);
        int rank = is_scalar(value) ? ts_name_rank(ts_text_of(key), kind) : 0;
        if (kind == TS_TAG_NONE && rank < TS_RANK_EXACT &&
            !json_object_is_type(value, json_type_string))
            continue;
        if (rank > best)
            field = (ts_json_field){
                .value = value, .found = true, .vague = rank <= TS_RANK_EXACT, .key = key};
        else if (rank && rank == best)
            field.rival = key;
        best = TS_MAX(best, rank);
    }
    return field;
}

static ts_json_field own_text(json_object *tweet) {
    json_object *fullest_first[] = {member(member(tweet, "note_tweet"), "text"),
                                    member(member(tweet, "extended_tweet"), "full_text"),
                                    member(tweet, "full_text"), member(tweet, "text")};
    for (size_t i = 0; i < TS_COUNT_OF(fullest_first); i++)
        if (*string_of(fullest_first[i]))
            return (ts_json_field){.value = fullest_first[i], .found = true};
    return by_usual_name(tweet, TS_TAG_NONE);
}

static json_object *retweeted(json_object *tweet, json_object *originals) {
    json_object *references = member(tweet, "referenced_tweets");
    for (size_t i = 0; i < length_of(references); i++) {
        json_object *reference = json_object_array_get_idx(references, i);
        if (strcmp(string_of(member(reference, "type")), "retweeted") == 0)
            return member(reference, "text")
                       ? reference
                       : member(originals, string_of(member(reference, "id")));
    }
    return member(tweet, "retweeted_status");
}

/* A retweet that was cut off no longer holds all of the original. */
static ts_json_field whole_text(json_object *tweet, json_object *originals) {
    ts_json_field own = own_text(tweet), original = own_text(retweeted(tweet, originals));
    return own.found && !strstr(string_of(own.value), string_of(original.value)) ? original : own;
}

ts_json_field ts_json_find(json_object *record, ts_tag_kind kind, const char *path,
                           json_object *originals) {
    if (kind == TS_TAG_NONE && json_object_is_type(record, json_type_string))
        return (ts_json_field){.value = record, .found = true};
    ts_json_field field = {0};
    for (json_object *outermost = record; record && (!field.found || field.vague);
         record = unwrap(record)) {
        ts_json_field here = path                  ? at_path(record, path)
                             : kind == TS_TAG_NONE ? whole_text(record, originals)
                                                   : by_usual_name(record, kind);
        /* An event around a post that is only a picture is an event without text. */
        bool hollow = kind == TS_TAG_NONE && record != outermost && !*string_of(here.value);
        if (here.found && !hollow && (!field.found || !here.vague))
            field = here;
    }
    field.found = field.found && is_scalar(field.value);
    return field;
}

const char *ts_json_page_key(json_object *record) {
    static const char *const keys[] = {"data", "statuses", "tweets",  "posts",
                                       "feed", "results",  "records", "items"};
    return first_key_of_type(record, json_type_array, keys, TS_COUNT_OF(keys));
}

bool ts_json_index_originals(json_object *record, json_object **originals) {
    json_object *tweets = member(member(record, "includes"), "tweets");
    if (length_of(tweets) && !(*originals = json_object_new_object()))
        return false;
    for (size_t i = 0; i < length_of(tweets); i++) {
        json_object *tweet = json_object_array_get_idx(tweets, i);
        if (json_object_object_add(*originals, string_of(member(tweet, "id")), tweet) != 0)
            return false;
        json_object_get(tweet);
    }
    return true;
}
