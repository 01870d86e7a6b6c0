#include "model/settings.h"

#include "support/array.h"
#include "support/error.h"
#include "support/text.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <strings.h>

typedef enum { SWITCH, CHOICE, INTEGER, NUMBER, NAME } value_type;

typedef struct {
    ts_setting about;
    size_t offset;
    value_type type;
    double least, most;
} setting;

#define FIELD(name) offsetof(ts_options, name)
#define ON(name, field, help)                                                                      \
    { {name, NULL, "true", help}, FIELD(field), SWITCH, 0, 1 }
#define OFF(name, field, help)                                                                     \
    { {name, NULL, "false", help}, FIELD(field), SWITCH, 0, 1 }

// clang-format off
static const setting SETTINGS[] = {
    {{"features", "ngram|frequency", "ngram",
      "tokens and n-grams, or x = [1, positive sum, negative sum]"}, FIELD(features), CHOICE, 0, 1},
    {{"split", "F", "0.2", "share of the rows to hold out for validation; 0 trains on all"},
     FIELD(split), NUMBER, 0, 0.99},
    {{"seed", "N", "1", "seed of the splits and of the order of training"},
     FIELD(seed), INTEGER, 0, INT_MAX},
    {{"folds", "K", "0", "also cross-validate the training rows in K folds"},
     FIELD(folds), INTEGER, 0, TS_MAX_FOLDS},
    OFF("balanced", balanced, "weigh the classes equally"),
    OFF("scores", scores, "labels are numbers: fit squared error"),
    {{"positive", "NAME", "", "which of two classes h(x) stands for"}, FIELD(positive), NAME, 0, 0},
    {{"threshold", "P", "0.5", "of two classes, predict positive when h >= P"},
     FIELD(threshold), NUMBER, 0, 1},

    {{"degree", "N|auto", "1", "polynomial order of the frequency features"},
     FIELD(degree), INTEGER, 1, TS_MAX_DEGREE},
    {{"sums", "raw|log", "raw", "frequency features add up counts, or log(1 + count)"},
     FIELD(sums), CHOICE, 0, 1},
    {{"ngrams", "N|auto", "auto", "tokens in the longest n-gram"}, FIELD(ngrams), INTEGER, 1, 3},
    {{"table-bits", "N|auto", "auto", "the n-gram table has 2^N slots"},
     FIELD(table_bits), INTEGER, TS_FEWEST_TABLE_BITS, TS_MOST_TABLE_BITS},
    ON("subwords", subwords, "use the character n-grams inside tokens"),
    ON("ratings", ratings, "use the built-in ratings of words and emoji"),

    {{"solver", "auto|lbfgs|adagrad|descent", "auto", "how to minimise the cost"},
     FIELD(solver), CHOICE, 0, 3},
    {{"penalty", "L|auto", "auto", "lambda of the L2 penalty"}, FIELD(penalty), NUMBER, 0, 1e9},
    {{"learning-rate", "A|auto", "auto", "step size of gradient descent or AdaGrad"},
     FIELD(learning_rate), NUMBER, 1e-30, 1e9},
    {{"iterations", "N|auto", "auto", "steps of descent, most steps of L-BFGS, passes of AdaGrad"},
     FIELD(iterations), INTEGER, 1, 1e7},

    ON("handles", handles, "keep @handles"),
    ON("urls", urls, "keep URLs, each as the token <url>"),
    ON("cashtags", cashtags, "keep $cashtags"),
    ON("retweet-marks", retweet_marks, "keep RT"),
    ON("punctuation", punctuation, "keep punctuation"),
    ON("split-hashtags", split_hashtags, "split hashtags at changes of case"),
    ON("merge-emoticons", merge_emoticons, "count :-) as :)"),
    ON("negation", negation, "mark the words among the three tokens after a negation"),
    ON("stop-words", stop_words, "keep English stop words"),
    {{"stem", "LANGUAGE", "none", "reduce words to stems with a Snowball stemmer, such as english"},
     FIELD(stem), NAME, 0, 0},

    {{"threads", "N|auto", "auto", "threads to use; results never depend on it"},
     FIELD(threads), INTEGER, 1, TS_MAX_THREADS},
};
// clang-format on

const char *ts_version(void) {
    return TS_VERSION;
}

const ts_setting *ts_setting_at(size_t index) {
    return index < TS_COUNT_OF(SETTINGS) ? &SETTINGS[index].about : NULL;
}

static const setting *find_setting(const char *name) {
    for (size_t i = 0; i < TS_COUNT_OF(SETTINGS); i++)
        if (strcmp(SETTINGS[i].about.name, name) == 0)
            return &SETTINGS[i];
    return NULL;
}

static bool allows_auto(const setting *entry) {
    return (entry->type == INTEGER || entry->type == NUMBER) &&
           strstr(entry->about.argument, "|auto");
}

static ts_text choice_at(const setting *entry, double index) {
    ts_text choices = ts_text_of(entry->about.argument), choice = {0};
    for (int i = 0; i <= index; i++)
        choice = ts_text_take(&choices, '|');
    return choice;
}

static double read_field(const ts_options *options, const setting *entry) {
    const void *field = (const char *)options + entry->offset;
    if (entry->type == NUMBER)
        return *(const double *)field;
    return entry->type == SWITCH ? *(const bool *)field : *(const int *)field;
}

static void write_field(ts_options *options, const setting *entry, double value) {
    void *field = (char *)options + entry->offset;
    if (entry->type == NUMBER)
        *(double *)field = value;
    else if (entry->type == SWITCH)
        *(bool *)field = value != 0;
    else
        *(int *)field = (int)value;
}

static bool is_in_range(const setting *entry, double value) {
    return value >= entry->least && value <= entry->most &&
           (entry->type == NUMBER || value == floor(value));
}

static bool refuse(const setting *entry, ts_error *error) {
    const char *name = entry->about.name;
    if (entry->type == NAME)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s takes a name of at most %d bytes", name,
                       TS_MAX_NAME_BYTES);
    if (entry->type == SWITCH || entry->type == CHOICE)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s takes one of %s", name,
                       entry->type == SWITCH ? "true|false" : entry->about.argument);
    return ts_fail(error, TS_ERROR_ARGUMENT, "%s takes a %snumber from %.10g to %.10g%s", name,
                   entry->type == INTEGER ? "whole " : "", entry->least, entry->most,
                   allows_auto(entry) ? ", or auto" : "");
}

/* NaN for text that is no value of the setting's type. */
static double parse(const setting *entry, const char *text) {
    static const char *const TRUTHS[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    if (entry->type == SWITCH || entry->type == CHOICE) {
        for (size_t i = 0; i < TS_COUNT_OF(TRUTHS); i++) {
            if (entry->type == SWITCH && strcasecmp(text, TRUTHS[i]) == 0)
                return (double)(i % 2);
            if (entry->type == CHOICE && *text && ts_text_is(choice_at(entry, (double)i), text))
                return (double)i;
        }
        return NAN;
    }
    char *end;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end > text && !*end ? value : NAN;
}

bool ts_options_set(ts_options *options, const char *name, const char *value, ts_error *error) {
    const setting *entry = find_setting(name);
    if (!entry)
        return ts_fail(error, TS_ERROR_ARGUMENT, "there is no setting \"%s\"", name);
    if (entry->type == NAME) {
        if (strlen(value) > TS_MAX_NAME_BYTES)
            return refuse(entry, error);
        memcpy((char *)options + entry->offset, value, strlen(value) + 1);
    } else if (allows_auto(entry) && strcmp(value, "auto") == 0) {
        write_field(options, entry, TS_AUTO);
    } else {
        double number = parse(entry, value);
        if (!is_in_range(entry, number))
            return refuse(entry, error);
        write_field(options, entry, number);
    }
    return true;
}

/* With the fewest digits that read back as the same number. */
static void print_number(double number, char *text) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), previous = uselocale(plain);
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, TS_MAX_NAME_BYTES + 1, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            break;
    }
    uselocale(previous);
    freelocale(plain);
}

bool ts_options_get(const ts_options *options, const char *name, char *value) {
    const setting *entry = find_setting(name);
    if (!entry)
        return false;
    double number = entry->type == NAME ? 0 : read_field(options, entry);
    ts_text word = ts_text_of("auto");
    if (entry->type == NAME) {
        word.data = (const char *)options + entry->offset;
        word.length = strnlen(word.data, TS_MAX_NAME_BYTES);
    } else if (entry->type == SWITCH) {
        word = ts_text_of(number != 0 ? "true" : "false");
    } else if (entry->type == CHOICE) {
        word = choice_at(entry, is_in_range(entry, number) ? number : 0);
    } else if (number != TS_AUTO) {
        print_number(number, value);
        return true;
    }
    *(char *)mempcpy(value, word.data, word.length) = '\0';
    return true;
}

ts_options ts_options_default(void) {
    ts_options options = {0};
    for (size_t i = 0; i < TS_COUNT_OF(SETTINGS); i++)
        ts_options_set(&options, SETTINGS[i].about.name, SETTINGS[i].about.default_value, NULL);
    return options;
}

bool ts_check_settings(const ts_options *options, ts_error *error) {
    for (const setting *entry = SETTINGS; entry < SETTINGS + TS_COUNT_OF(SETTINGS); entry++) {
        bool valid =
            entry->type == NAME
                ? memchr((const char *)options + entry->offset, 0, sizeof options->stem) != NULL
                : is_in_range(entry, read_field(options, entry)) ||
                      (allows_auto(entry) && read_field(options, entry) == TS_AUTO);
        if (!valid)
            return refuse(entry, error);
    }
    return true;
}

void ts_copy_token_settings(ts_options *to, const ts_options *from) {
    memcpy((char *)to + FIELD(handles), (const char *)from + FIELD(handles),
           FIELD(threads) - FIELD(handles));
}
