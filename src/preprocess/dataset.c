#include "preprocess/dataset.h"

#include "preprocess/characters.h"
#include "support/error.h"
#include "support/random.h"
#include "support/text.h"

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static const char **find_class(ts_dataset *dataset, const char *name) {
    return bsearch((const void *)&name, (const void *)dataset->class_names, dataset->class_count,
                   sizeof name, compare_names);
}

bool ts_is_class_name(const char *name) {
    ts_text text = ts_text_of(name);
    for (size_t at = 0; at < text.length;) {
        bool is_space = text.data[at] == ' ';
        int32_t character = ts_next_character(text, &at); /* a space, too, for invalid UTF-8 */
        if (!is_space && (character == ' ' || utf8proc_category(character) == UTF8PROC_CATEGORY_CC))
            return false;
    }
    return text.length > 0 && text.length <= TS_MAX_NAME_BYTES;
}

static bool add_class(ts_dataset *dataset, const char *name, ts_error *error) {
    if (!name || !*name)
        return ts_fail(error, TS_ERROR_ARGUMENT, "a class that has rows has no name");
    if (!ts_is_class_name(name))
        return ts_fail(error, TS_ERROR_DATA,
                       "a class name must be UTF-8 of at most %d bytes, without tabs, line breaks "
                       "or other control characters",
                       TS_MAX_NAME_BYTES);
    if (!find_class(dataset, name)) {
        dataset->class_names[dataset->class_count++] = name;
        qsort((void *)dataset->class_names, dataset->class_count, sizeof name, compare_names);
    }
    return true;
}

bool ts_dataset_name_classes(ts_dataset *dataset, const char *const *names, size_t name_count,
                             ts_error *error) {
    double *targets = dataset->targets.at;
    bool occurs[TS_MAX_CLASSES] = {false};
    for (size_t row = 0; row < ts_row_count(dataset); row++)
        occurs[(size_t)targets[row]] = true;
    for (size_t number = 0; number < TS_MAX_CLASSES; number++)
        if (occurs[number] &&
            !add_class(dataset, number < name_count ? names[number] : NULL, error))
            return false;

    double renumbered[TS_MAX_CLASSES] = {0};
    for (size_t number = 0; number < TS_MIN(name_count, TS_MAX_CLASSES); number++)
        if (occurs[number])
            renumbered[number] =
                (double)(find_class(dataset, names[number]) - dataset->class_names);
    for (size_t row = 0; row < ts_row_count(dataset); row++)
        targets[row] = renumbered[(size_t)targets[row]];
    return true;
}

void ts_find_present_classes(const ts_dataset *dataset, ts_rows rows,
                             bool present[TS_MAX_CLASSES]) {
    memset(present, 0, TS_MAX_CLASSES * sizeof *present);
    for (size_t i = 0; i < rows.count; i++)
        present[ts_class_of(dataset, rows.at[i])] = true;
}

ts_rows ts_sample_rows(ts_rows rows, size_t most, uint32_t *buffer) {
    ts_rows sample = {buffer, TS_MIN(rows.count, most)};
    uint64_t random = 0;
    for (size_t i = 0; i < sample.count; i++) {
        /* Anywhere in its stretch, or labels that alternate would give a sample of one class. */
        size_t first = i * rows.count / sample.count, end = (i + 1) * rows.count / sample.count;
        buffer[i] = rows.at[first + ts_random_below(&random, end - first)];
    }
    return sample;
}

size_t ts_longest_row(const ts_dataset *dataset, ts_rows rows) {
    size_t longest = 0;
    for (size_t i = 0; i < rows.count; i++)
        longest = TS_MAX(longest, ts_row_at(dataset, rows.at[i]).count);
    return longest;
}

void ts_dataset_free(ts_dataset *dataset) {
    ts_vocabulary_free(&dataset->vocabulary);
    free(dataset->entries.at);
    free(dataset->starts.at);
    free(dataset->targets.at);
    free(dataset->originals);
}
