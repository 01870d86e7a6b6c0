#include "cli/options.h"

#include "cli/config.h"
#include "cli/option_table.h"
#include "support/error.h"

#include <getopt.h>
#include <stdio.h>

/* What getopt_long returns for a long option: one of these plus its place in the table. */
enum { OPERAND = 1, PLAIN_FORM = 256, NEGATED_FORM = PLAIN_FORM + MAX_OPTIONS };

typedef struct {
    option_table table;
    bool given[MAX_OPTIONS];
    struct option long_options[2 * MAX_OPTIONS + 1];
    char negated_names[MAX_OPTIONS][40];
    char letters[2 * MAX_OPTIONS + 3];
} parser;

/* Lists the options of every command, so that one in the wrong place is named as such and never
 * taken for an abbreviation of another. */
static void prepare_getopt(parser *parse) {
    struct option *next = parse->long_options;
    char *letter = stpcpy(parse->letters, "-:"); /* operands in order; no messages of its own */
    for (int i = 0; i < (int)parse->table.count; i++) {
        const option_spec *spec = &parse->table.at[i];
        *next++ = (struct option){spec->name, spec->argument ? required_argument : no_argument,
                                  NULL, PLAIN_FORM + i};
        if (!spec->argument) {
            snprintf(parse->negated_names[i], sizeof parse->negated_names[i], "no-%s", spec->name);
            *next++ = (struct option){parse->negated_names[i], no_argument, NULL, NEGATED_FORM + i};
        }
        if (spec->letter)
            *letter++ = spec->letter;
        if (spec->letter && spec->argument)
            *letter++ = ':';
    }
}

static const option_spec *spec_of(const option_table *table, int code) {
    if (code >= PLAIN_FORM)
        return &table->at[(code - PLAIN_FORM) % MAX_OPTIONS];
    for (size_t i = 0; code && i < table->count; i++)
        if (table->at[i].letter == code)
            return &table->at[i];
    return NULL;
}

/* `word` is the argument that getopt_long could not make sense of. */
static bool refuse(const parser *parse, const cli_options *options, const char *command,
                   const char *word, ts_error *error) {
    const option_spec *spec = spec_of(&parse->table, optopt);
    if (spec && spec->argument)
        return ts_fail(error, TS_ERROR_ARGUMENT, "--%s needs a value: --%s %s", spec->name,
                       spec->name, spec->argument);
    if (spec)
        return ts_fail(error, TS_ERROR_ARGUMENT, "--%s takes no value; use --%s or --no-%s",
                       spec->name, spec->name, spec->name);
    return ts_fail(
        error, TS_ERROR_ARGUMENT, "unknown option %s; %ssee tweetsent %s --help", word,
        options->command == COMMAND_EXPLAIN ? "put -- before a text that starts with -, or " : "",
        command);
}

static bool read_arguments(parser *parse, cli_options *options, int argc, char **argv,
                           ts_error *error) {
    for (;;) {
        const char *word = argv[optind];
        int code = getopt_long(argc, argv, parse->letters, parse->long_options, NULL);
        if (code == -1)
            break;
        if (code == OPERAND) {
            if (!TS_PUSH(options->operands, optarg))
                return ts_fail_memory(error);
            continue;
        }
        const option_spec *spec = spec_of(&parse->table, code);
        if (!spec)
            return refuse(parse, options, argv[0], word, error);
        if (!(spec->commands & options->command))
            return ts_fail(error, TS_ERROR_ARGUMENT,
                           "%s does not take --%s; see tweetsent %s --help", argv[0], spec->name,
                           argv[0]);
        const char *state = code >= NEGATED_FORM ? "false" : "true";
        if (!option_store(options, spec, spec->argument ? optarg : state, error))
            return false;
        parse->given[spec - parse->table.at] = true;
    }
    for (; optind < argc; optind++)
        if (!TS_PUSH(options->operands, argv[optind]))
            return ts_fail_memory(error);
    return true;
}

bool options_parse(cli_options *options, command_id command, int argc, char **argv,
                   ts_error *error) {
    *options = (cli_options){.command = command,
                             .settings = ts_options_default(),
                             .classifying = ts_classify_options_default()};
    parser parse = {0};
    option_table_fill(&parse.table);
    prepare_getopt(&parse);

    const option_spec *top = option_named(&parse.table, "top");
    if (!option_store(options, top, top->default_value, error) ||
        !read_arguments(&parse, options, argc, argv, error))
        return false;
    if (options->config && !config_read(options, &parse.table, parse.given, error))
        return false;

    options->classifying.threads = options->settings.threads;
    if (parse.given[option_named(&parse.table, "threshold") - parse.table.at])
        options->classifying.threshold = options->settings.threshold;
    return true;
}

void options_free(cli_options *options) {
    for (size_t i = 0; i < options->owned.count; i++)
        free(options->owned.at[i]);
    free(options->owned.at);
    free(options->operands.at);
    free(options->classes.at);
}
