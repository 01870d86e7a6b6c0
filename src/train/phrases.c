#include "train/phrases.h"

#include "preprocess/ngrams.h"
#include "support/error.h"
#include "support/sort.h"
#include "support/text.h"
#include "train/folding.h"

#include <math.h>

enum { SAMPLE_ROWS = 10000, MOST_PHRASES = 500, LEAST_SIGHTINGS = 2 };

typedef struct {
    const ts_features *features;
    ts_vocabulary seen; /* phrases, with their slots as keys */
    TS_ARRAY(ts_ranked) strengths;
    TS_ARRAY(uint32_t) sightings;
    uint32_t *slots;
    double strongest;
} search;

static double strength_of(const ts_features *features, uint32_t slot) {
    ts_part parts[TS_MOST_PARTS];
    float sums[TS_MAX_CLASSES];
    ts_sum_parts(features, parts, ts_ngram_parts(features, slot, parts), sums);
    double squares = 0;
    for (size_t o = 0; o < features->width; o++)
        squares += sums[o] * sums[o];
    return sqrt(squares);
}

/* All handles count alike in an n-gram, and so do all numbers and cashtags. */
static ts_text display_text(const ts_features *features, ts_entry entry) {
    static const char *const NAMES[] = {[TS_NUMBER] = "<number>",
                                        [TS_HANDLE] = "<handle>",
                                        [TS_CASHTAG] = "<cashtag>",
                                        [TS_URL] = NULL};
    ts_text token = ts_token_text(&features->job->dataset->vocabulary.list, ts_id_of(entry));
    const char *name = NAMES[ts_kind_of(token)];
    return name ? ts_text_of(name) : token;
}

static bool note_phrase(search *find, const ts_entry *entries, size_t length, uint32_t slot,
                        ts_error *error) {
    double strength = strength_of(find->features, slot);
    find->strongest = strength > find->strongest ? strength : find->strongest;
    if (!(strength > find->strongest / 4))
        return true;

    char buffer[3 * (TS_MAX_TOKEN_BYTES + 1)], *end = buffer;
    for (size_t i = 0; i < length; i++) {
        ts_text token = display_text(find->features, entries[i]);
        end = mempcpy(end, token.data, token.length);
        *end++ = ' ';
    }
    ts_text phrase = {buffer, (size_t)(end - buffer) - 1};
    uint32_t id = ts_vocabulary_add(&find->seen, phrase, ts_hash(phrase), slot, error);
    if (id == TS_ABSENT)
        return false;
    if (id == find->sightings.count && !TS_PUSH(find->sightings, 0))
        return ts_fail_memory(error);
    /* One sighting may be a rare phrase that shares the slot of a strong one. */
    return ++find->sightings.at[id] != LEAST_SIGHTINGS ||
           TS_PUSH(find->strengths, (ts_ranked){strength, id}) || ts_fail_memory(error);
}

static bool search_row(search *find, ts_row row, ts_error *error) {
    const ts_features *features = find->features;
    size_t order = (size_t)features->job->info.options.ngrams;
    size_t count = ts_row_ngrams(features, row, find->slots);
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(features->weights +
                           (features->first_ngram + find->slots[i]) * features->stride);
    for (size_t last = 0; last < row.count; last++)
        for (size_t length = 2; length <= order && length <= last + 1; length++)
            if (!note_phrase(find, row.entries + last + 1 - length, length,
                             find->slots[last * (order - 1) + length - 2], error))
                return false;
    return true;
}

bool ts_find_phrases(const ts_features *features, ts_token_list *phrases, ts_error *error) {
    const ts_dataset *dataset = features->job->dataset;
    uint32_t chosen[SAMPLE_ROWS];
    ts_rows sample = ts_sample_rows(features->job->rows, SAMPLE_ROWS, chosen);
    size_t longest = ts_longest_row(dataset, sample);
    search find = {features, .slots = TS_NEW(uint32_t, ts_most_ngrams(longest, 1))};
    bool ok = find.slots || ts_fail_memory(error);
    for (size_t i = 0; ok && i < sample.count; i++)
        ok = search_row(&find, ts_row_at(dataset, chosen[i]), error);

    size_t count = find.strengths.count;
    ok = ok && (count == 0 || ts_sort_ascending(find.strengths.at, count) || ts_fail_memory(error));
    for (size_t rank = 1; ok && rank <= TS_MIN(count, MOST_PHRASES); rank++) {
        size_t id = find.strengths.at[count - rank].payload;
        const ts_token *phrase = &find.seen.list.tokens.at[id];
        ok = ts_token_list_add(phrases, ts_token_text(&find.seen.list, id), phrase->hash,
                               phrase->key) ||
             ts_fail_memory(error);
    }
    ts_vocabulary_free(&find.seen);
    free(find.strengths.at);
    free(find.sightings.at);
    free(find.slots);
    return ok;
}
