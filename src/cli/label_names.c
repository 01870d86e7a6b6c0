#include "cli/label_names.h"

#include "cli/messages.h"
#include "support/error.h"
#include "support/text.h"

enum { TYPO_ROWS = 2, TYPO_CORPUS_ROWS = 100, DOUBT_CORPUS_ROWS = 20 };

enum { MINUS_ONE, ZERO, ONE, TWO, FOUR, CODE_COUNT };
static const char *const code_spellings[CODE_COUNT] = {"-1", "0", "1", "2", "4"};

/* 0/1/2 is not here: corpora disagree on what it means. */
typedef const char *const scheme[CODE_COUNT];
static scheme schemes[] = {
    {[ZERO] = "negative", [ONE] = "positive"},
    {[ZERO] = "negative", [FOUR] = "positive"},
    {[MINUS_ONE] = "negative", [ONE] = "positive"},
    {[MINUS_ONE] = "negative", [ZERO] = "neutral", [ONE] = "positive"},
    {[ZERO] = "negative", [TWO] = "neutral", [FOUR] = "positive"},
};

static size_t code_of(const label_name *name) {
    size_t code = 0;
    while (code < CODE_COUNT && strcmp(name->text, code_spellings[code]) != 0)
        code++;
    return code;
}

/* Any other number rules all schemes out, unless the user has dealt with it. */
unsigned label_code_bit(const label_name *name, bool renamed) {
    double number;
    size_t code = code_of(name);
    return code < CODE_COUNT || (!renamed && parse_score(name, &number)) ? 1U << code : 0;
}

/* A file to validate on may hold only some of a scheme's numbers, but 2 without 4 may be 0/1/2. */
static const char *const *scheme_of(unsigned codes, bool partial) {
    partial = partial && (codes & (1U << TWO | 1U << FOUR)) != 1U << TWO;
    for (size_t i = 0; i < TS_COUNT_OF(schemes); i++) {
        unsigned all = 0;
        for (size_t code = 0; code < CODE_COUNT; code++)
            all |= schemes[i][code] ? 1U << code : 0;
        if (partial ? !(codes & ~all) : codes == all)
            return schemes[i];
    }
    return NULL;
}

bool check_file_scheme(label_set *labels, const char *file, ts_error *error) {
    unsigned codes = 0;
    for (label_class *class = labels->classes; class < labels->classes + labels->class_count;
         class ++) {
        if (class->rows > class->rows_in_earlier_files && !class->renamed)
            codes |= label_code_bit(&class->written, false);
        class->rows_in_earlier_files = class->rows;
    }
    const char *const *own = scheme_of(codes, false);
    if (own && own[ZERO] && !own[MINUS_ONE])
        labels->file_with_negative_zero = file;
    if (!labels->file_with_negative_zero || !(labels->codes & 1U << MINUS_ONE))
        return true;
    return ts_fail(error, TS_ERROR_DATA,
                   "%s: 0 looks negative here, but another file has -1 for that; give "
                   "--labels 0=neutral or 0=negative, or label the files alike",
                   labels->file_with_negative_zero);
}

static bool apply_scheme(label_set *labels, const char *const *meanings, ts_error *error) {
    ts_bytes said = {0};
    bool ok = true;
    for (size_t i = labels->settled_count; i < labels->class_count; i++) {
        const label_class *class = &labels->classes[i];
        size_t code = code_of(&class->written);
        bool coded = meanings && !class->renamed && code < CODE_COUNT;
        labels->names[i] = coded ? meanings[code] : class->written.text;
        ok = ok && (!coded || ts_bytes_format(&said, "%s%s as %s", said.count ? ", " : "",
                                              class->written.text, meanings[code]));
    }
    if (ok && said.count)
        message("reading label %s (--labels changes this)", said.at);
    free(said.at);
    return ok || ts_fail_memory(error);
}

static size_t rows_named(const label_set *labels, const char *name) {
    size_t rows = 0;
    for (size_t i = 0; i < labels->class_count; i++)
        if (!name || strcmp(labels->names[i], name) == 0)
            rows += labels->classes[i].rows;
    return rows;
}

bool settle_training_labels(label_set *labels, ts_error *error) {
    if (!apply_scheme(labels, scheme_of(labels->codes, false), error))
        return false;
    labels->settled_count = labels->class_count;
    size_t total = rows_named(labels, NULL);
    for (size_t i = 0; total >= DOUBT_CORPUS_ROWS && i < labels->class_count; i++) {
        const label_class *class = &labels->classes[i];
        const char *label = class->written.text;
        size_t rows = rows_named(labels, labels->names[i]);
        if (rows > TYPO_ROWS || class->renamed || class->vouched_for)
            continue;
        if (total >= TYPO_CORPUS_ROWS)
            return ts_fail(error, TS_ERROR_DATA,
                           "%s:%zu: the label '%s' is on only %zu of %zu rows, so it looks like a "
                           "typo; mend it, or give --labels '%s=NAME' to keep or merge it, or "
                           "--labels '%s=drop'",
                           class->file, class->line, label, rows, total, label, label);
        message("%s:%zu: the label '%s' is on only %zu of %zu rows; is it a typo?", class->file,
                class->line, label, rows, total);
    }
    return true;
}

/* A model made through the library may spell its classes in any way. */
static const char *find_known(const char *const *known, size_t count, const char *name) {
    label_name normal;
    for (size_t i = 0; i < count; i++)
        if (normalize_label(ts_text_of(known[i]), &normal) && strcmp(normal.text, name) == 0)
            return known[i];
    return NULL;
}

static bool refuse_unknown(const label_class *class, const char *name, const char *const *known,
                           size_t known_count, const char *owner, ts_error *error) {
    ts_bytes list = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < known_count && list.count < sizeof error->message / 3; i++)
        if (!find_known(known, i, known[i]))
            ok = ts_bytes_format(&list, "%s%s", i ? ", " : "", known[i]);
    const char *label = class->written.text;
    if (ok)
        ts_fail(error, TS_ERROR_DATA,
                "%s:%zu: the label '%s' is not among the classes of %s (%s); give --labels "
                "'%s=NAME' or --labels '%s=drop'%s",
                class->file, class->line, label, owner, list.at, label, label,
                strcmp(name, "neutral") == 0 ? ", or validate with --binary" : "");
    else
        ts_fail_memory(error);
    free(list.at);
    return false;
}

bool settle_known_labels(label_set *labels, const char *const *known, size_t known_count,
                         const char *owner, bool binary, ts_error *error) {
    bool has_sentiments =
        find_known(known, known_count, "positive") || find_known(known, known_count, "negative");
    if (!apply_scheme(labels, has_sentiments ? scheme_of(labels->codes, true) : NULL, error))
        return false;
    for (; labels->settled_count < labels->class_count; labels->settled_count++) {
        const label_class *class = &labels->classes[labels->settled_count];
        const char **name = &labels->names[labels->settled_count];
        const char *match = find_known(known, known_count, class->written.text);
        match = match ? match : find_known(known, known_count, *name);
        if (match)
            *name = match;
        else if (!binary || strcmp(*name, "neutral") != 0)
            return refuse_unknown(class, *name, known, known_count, owner, error);
    }
    return true;
}
