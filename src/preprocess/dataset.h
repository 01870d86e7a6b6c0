/* Labelled rows, held as token ids. Ids and rows are the same on any number of threads. */
#ifndef TS_PREPROCESS_DATASET_H
#define TS_PREPROCESS_DATASET_H

#include "preprocess/vocabulary.h"
#include "preprocess/word_lists.h"

/* One token of a row: its id above eight bits, of which the lowest are its TS_KEY_FLAGS. */
typedef uint32_t ts_entry;
enum { TS_ENTRY_SHIFT = 8 };

typedef struct {
    ts_vocabulary vocabulary;
    TS_ARRAY(ts_entry) entries;
    TS_ARRAY(size_t) starts; /* of each row's entries, and the end of the last */
    TS_ARRAY(double) targets;

    /* From ts_dataset_name_classes(); no classes when the targets are scores. */
    size_t class_count;
    const char *class_names[TS_MAX_CLASSES];
    /* From ts_find_copies(): the first row that has each row's tokens. */
    uint32_t *originals;
} ts_dataset;

/* Some of a dataset's rows, in ascending order. */
typedef struct {
    uint32_t *at;
    size_t count;
} ts_rows;

typedef struct {
    const ts_entry *entries;
    size_t count;
} ts_row;

static inline size_t ts_row_count(const ts_dataset *dataset) {
    return dataset->targets.count;
}

static inline ts_row ts_row_at(const ts_dataset *dataset, size_t row) {
    const size_t *start = dataset->starts.at + row;
    return (ts_row){dataset->entries.at + start[0], start[1] - start[0]};
}

static inline size_t ts_class_of(const ts_dataset *dataset, size_t row) {
    return dataset->class_count ? (size_t)dataset->targets.at[row] : 0;
}

static inline uint32_t ts_id_of(ts_entry entry) {
    return entry >> TS_ENTRY_SHIFT;
}

/* A token counts as one term when plain and as the next when negated. */
static inline uint32_t ts_next_term(uint32_t *scope, ts_entry entry) {
    return 2 * ts_id_of(entry) + ts_step_negation(scope, entry);
}

static inline size_t ts_term_count(const ts_dataset *dataset) {
    return 2 * ts_vocabulary_size(&dataset->vocabulary);
}

/* A name that can stand in a line of output as it is. */
bool ts_is_class_name(const char *name);

/* Renumbers the targets so that the classes that occur are in byte order, each name once.
 * The dataset points at the names, so they must outlive it. */
bool ts_dataset_name_classes(ts_dataset *dataset, const char *const *names, size_t name_count,
                             ts_error *error);
void ts_find_present_classes(const ts_dataset *dataset, ts_rows rows, bool present[TS_MAX_CLASSES]);
/* At most `most` rows, evenly spaced, written to `buffer`. */
ts_rows ts_sample_rows(ts_rows rows, size_t most, uint32_t *buffer);
size_t ts_longest_row(const ts_dataset *dataset, ts_rows rows);
void ts_dataset_free(ts_dataset *dataset);

/* Fills a dataset, tokenizing on several threads. */
typedef struct ts_loader ts_loader;

/* The dataset and the word lists' text must outlive the loader. */
ts_loader *ts_loader_new(ts_dataset *dataset, const ts_options *options, const ts_word_lists *lists,
                         ts_error *error);
bool ts_loader_add(ts_loader *loader, const ts_text *texts, const double *targets, size_t count,
                   ts_error *error);
void ts_loader_free(ts_loader *loader);

#endif
