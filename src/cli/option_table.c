#include "cli/option_table.h"

#include "support/error.h"

#include <assert.h>

enum {
    LABELLED = COMMAND_TRAIN | COMMAND_VALIDATE,
    STREAMING = COMMAND_CLASSIFY | COMMAND_TOKENIZE,
    READING = LABELLED | STREAMING | COMMAND_SUMMARIZE,
    EVERY = READING | COMMAND_EXPLAIN | COMMAND_INSPECT,
    DECIDING = COMMAND_VALIDATE | COMMAND_CLASSIFY | COMMAND_EXPLAIN,
    MAX_COUNT = 100000
};

#define STRING(field) offsetof(cli_options, field), OPTION_STRING
#define LIST(field) offsetof(cli_options, field), OPTION_LIST
#define COUNT(field) offsetof(cli_options, field), OPTION_COUNT
#define PROBABILITY(field) offsetof(cli_options, field), OPTION_PROBABILITY
#define SWITCH(field) NULL, offsetof(cli_options, field), OPTION_SWITCH

static const option_spec own_options[] = {
    {"model", "MODEL", STRING(model), EVERY & ~COMMAND_TRAIN,
     .help = "a model file, or builtin for the English one", .default_value = "builtin",
     .letter = 'm'},
    {"output", "FILE", STRING(output), COMMAND_TRAIN | STREAMING | COMMAND_SUMMARIZE,
     .help = "write the result here; an old file stays until the new one is whole", .letter = 'o'},
    {"config", "FILE", STRING(config), COMMAND_TRAIN,
     .help = "an INI file whose keys are these long options; the command line wins"},
    {"base", "MODEL", STRING(base), COMMAND_TRAIN,
     .help = "start from what this model, or builtin, knows"},
    {"validation", "FILE", STRING(validation), COMMAND_TRAIN,
     .help = "validate on this file instead of a split"},

    {"format", "NAME", STRING(format), READING,
     .help = "lines, tsv, csv, json, jsonl or fasttext; otherwise by extension"},
    {"encoding", "NAME", STRING(encoding), READING | COMMAND_EXPLAIN,
     .help = "the input's encoding, such as windows-1252 or utf-16; otherwise UTF-8"},
    {"text", "COL", STRING(text), READING,
     .help = "the text column: a name, a number from 1 or a JSON path"},
    {"label", "COL", STRING(label), LABELLED, .help = "the label column, likewise"},
    {"labels", "OLD=NEW,...", STRING(labels), LABELLED,
     .help = "rename or merge labels; OLD=drop leaves rows out"},
    {"class", "NAME=FILE", LIST(classes), LABELLED,
     .help = "a file whose tweets all have this label; repeat it for each class"},
    {"label-file", "FILE", STRING(label_file), LABELLED,
     .help = "the labels, one a line, parallel to the texts"},
    {"validation-label-file", "FILE", STRING(validation_label_file), COMMAND_TRAIN,
     .help = "the same for the --validation file"},
    {"skip-bad-rows", SWITCH(skip_bad_rows), LABELLED | COMMAND_SUMMARIZE,
     .help = "skip and count broken records instead of stopping"},

    {"binary", SWITCH(classifying.binary), DECIDING | COMMAND_SUMMARIZE,
     .help = "choose between positive and negative only"},
    {"probabilities", SWITCH(probabilities), COMMAND_CLASSIFY,
     .help = "add the probability of every class"},
    {"min-confidence", "P", PROBABILITY(classifying.min_confidence),
     COMMAND_CLASSIFY | COMMAND_EXPLAIN,
     .help = "answer \"uncertain\" when the label is less likely than this"},
    {"by", "PERIOD|COL", STRING(by), COMMAND_SUMMARIZE,
     .help = "group by hour, day, week or month (UTC), or by the values of a column"},
    {"date", "COL", STRING(date), COMMAND_SUMMARIZE,
     .help = "the date column; otherwise found by its name or values"},
    {"date-format", "FORMAT", STRING(date_format), COMMAND_SUMMARIZE,
     .help = "how dates are written, in strptime's notation, such as '%m/%d/%y %H:%M'"},
    {"top", "N", COUNT(top), COMMAND_INSPECT, .help = "words and phrases to show for each class",
     .default_value = "15"},

    {"json", SWITCH(json), EVERY & ~STREAMING, .help = "print the result as JSON"},
    {"html", "FILE", STRING(html), LABELLED | COMMAND_SUMMARIZE,
     .help = "also write a self-contained page with charts"},
    {"errors", "FILE", STRING(errors), LABELLED,
     .help = "write the misclassified validation tweets as CSV, most confident first"},
    {"help", SWITCH(help), EVERY, .help = "show this help", .letter = 'h'},
    {"version", SWITCH(version), EVERY, .help = "show the version"},
};

static unsigned commands_taking(const ts_setting *setting) {
    if (strcmp(setting->name, "threads") == 0)
        return READING;
    return strcmp(setting->name, "threshold") == 0 ? COMMAND_TRAIN | DECIDING : COMMAND_TRAIN;
}

void option_table_fill(option_table *table) {
    memcpy(table->at, own_options, sizeof own_options);
    table->count = TS_COUNT_OF(own_options);
    const ts_setting *setting;
    for (size_t i = 0; (setting = ts_setting_at(i)); i++) {
        assert(table->count < MAX_OPTIONS);
        table->at[table->count++] = (option_spec){.name = setting->name,
                                                  .argument = setting->argument,
                                                  .kind = OPTION_SETTING,
                                                  .commands = commands_taking(setting),
                                                  .help = setting->help,
                                                  .default_value = setting->default_value};
    }
}

const option_spec *option_named(const option_table *table, const char *name) {
    for (size_t i = 0; i < table->count; i++)
        if (strcmp(table->at[i].name, name) == 0)
            return &table->at[i];
    return NULL;
}

static bool read_number(const char *value, double low, double high, double *number) {
    char *end;
    *number = strtod(value, &end);
    return end != value && !*end && *number >= low && *number <= high;
}

bool option_store(cli_options *options, const option_spec *spec, const char *value,
                  ts_error *error) {
    void *field = (char *)options + spec->offset;
    double number;
    if (!*value && spec->kind != OPTION_SETTING)
        return ts_fail(error, TS_ERROR_ARGUMENT, "--%s is empty; give it a value", spec->name);

    switch (spec->kind) {
    case OPTION_STRING:
        *(const char **)field = value;
        return true;
    case OPTION_LIST:
        return TS_PUSH(*(string_list *)field, value) || ts_fail_memory(error);
    case OPTION_SWITCH:
        *(bool *)field = strcmp(value, "true") == 0;
        return true;
    case OPTION_COUNT:
        if (!read_number(value, 0, MAX_COUNT, &number) || number != (int)number)
            return ts_fail(error, TS_ERROR_ARGUMENT,
                           "--%s takes a whole number up to %d, not \"%s\"", spec->name, MAX_COUNT,
                           value);
        *(size_t *)field = (size_t)number;
        return true;
    case OPTION_PROBABILITY:
        return read_number(value, 0, 1, field) ||
               ts_fail(error, TS_ERROR_ARGUMENT, "--%s takes a number from 0 to 1, not \"%s\"",
                       spec->name, value);
    case OPTION_SETTING:
        break;
    }
    return ts_options_set(&options->settings, spec->name, value, error);
}
