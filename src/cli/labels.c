#include "cli/labels.h"

#include "cli/label_names.h"
#include "records/frame.h"
#include "support/error.h"

#include <stdio.h>

static bool add_rename(label_set *labels, ts_text pair, ts_error *error) {
    label_rename rename;
    ts_text to = pair, from = ts_text_take(&to, '=');
    if (from.length == pair.length || !normalize_label(from, &rename.from) ||
        !rename.from.text[0] || !normalize_label(to, &rename.to))
        return ts_fail(
            error, TS_ERROR_ARGUMENT,
            "--labels: cannot read '%.*s'; write pairs such as 0=negative,1=positive,2=drop",
            (int)pair.length, pair.data);
    for (size_t i = 0; i < labels->renames.count; i++)
        if (strcmp(labels->renames.at[i].from.text, rename.from.text) == 0)
            return ts_fail(error, TS_ERROR_ARGUMENT, "--labels names '%s' twice; keep one",
                           rename.from.text);
    rename.drop = !rename.to.text[0] || strcmp(rename.to.text, "drop") == 0;
    return TS_PUSH(labels->renames, rename) || ts_fail_memory(error);
}

bool labels_start(label_set *labels, const char *renames, bool scores, ts_error *error) {
    *labels = (label_set){.scores = scores};
    for (ts_text rest = ts_text_of(renames ? renames : ""); rest.length;)
        if (!add_rename(labels, ts_text_take(&rest, ','), error))
            return false;
    return true;
}

void labels_free(label_set *labels) {
    free(labels->renames.at);
}

static const label_rename *rename_of(const label_set *labels, const label_name *name) {
    for (size_t i = 0; i < labels->renames.count; i++)
        if (strcmp(labels->renames.at[i].from.text, name->text) == 0)
            return &labels->renames.at[i];
    return NULL;
}

static bool find_class(label_set *labels, label_class wanted, label_reading *reading,
                       ts_error *error) {
    size_t index = 0;
    while (index < labels->class_count &&
           strcmp(labels->classes[index].written.text, wanted.written.text) != 0)
        index++;
    if (index == TS_MAX_CLASSES)
        return ts_fail(error, TS_ERROR_LIMIT,
                       "%s:%zu: '%s' makes more than %d different labels; check --label, merge "
                       "some with --labels, or give --scores if they are numbers",
                       wanted.file, wanted.line, wanted.written.text, TS_MAX_CLASSES);
    if (index == labels->class_count)
        labels->classes[labels->class_count++] = wanted;
    labels->classes[index].renamed |= wanted.renamed;
    reading->target = (double)index;
    return true;
}

static bool interpret(label_set *labels, ts_text label, label_class found, label_reading *reading,
                      ts_error *error) {
    *reading = (label_reading){.outcome = LABEL_BAD, .problem = labels->problem};
    if (!normalize_label(label, &found.written)) {
        snprintf(labels->problem, sizeof labels->problem,
                 "the label is longer than %d bytes (is --label right?)", TS_MAX_NAME_BYTES);
        return true;
    }
    const label_rename *rename = rename_of(labels, &found.written);
    labels->codes |= label_code_bit(&found.written, rename != NULL);
    if (rename ? rename->drop : means_missing(&found.written)) {
        reading->outcome = rename ? LABEL_DROPPED : LABEL_MISSING;
        return true;
    }
    if (rename)
        found.written = rename->to;
    found.renamed = rename != NULL;
    if (labels->scores && !parse_score(&found.written, &reading->target)) {
        snprintf(labels->problem, sizeof labels->problem,
                 "the score '%s' is not a number such as -1.5", found.written.text);
        return true;
    }
    reading->outcome = LABEL_FOUND;
    return labels->scores || find_class(labels, found, reading, error);
}

/* A corpus has a handful of spellings, so few rows get past this to be normalized. */
static const label_reading *cached(const label_set *labels, ts_text label) {
    for (size_t i = 0; i < labels->cached_count; i++)
        if (ts_same_bytes(label, (ts_text){labels->cache[i].bytes, labels->cache[i].length}))
            return &labels->cache[i].reading;
    return NULL;
}

static void remember(label_set *labels, ts_text label, label_reading reading) {
    size_t index = labels->cached_count;
    if (reading.outcome == LABEL_BAD || index == CACHED_SPELLINGS || label.length > CACHED_BYTES)
        return;
    memcpy(labels->cache[index].bytes, label.data, label.length);
    labels->cache[index].length = label.length;
    labels->cache[index].reading = reading;
    labels->cached_count++;
}

bool labels_read(label_set *labels, ts_text label, const char *file, size_t line,
                 label_reading *reading, ts_error *error) {
    const label_reading *known =
        label.length ? cached(labels, label) : &(label_reading){.outcome = LABEL_MISSING};
    if (known)
        *reading = *known;
    else if (interpret(labels, label, (label_class){.file = file, .line = line}, reading, error))
        remember(labels, label, *reading);
    else
        return false;
    if (reading->outcome == LABEL_FOUND && !labels->scores)
        labels->classes[(size_t)reading->target].rows++;
    return true;
}
