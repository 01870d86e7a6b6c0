/* What the user asked for, on the command line and in a config file. */
#ifndef TS_CLI_OPTIONS_H
#define TS_CLI_OPTIONS_H

#include "support/array.h"
#include "tweetsent.h"

typedef TS_ARRAY(const char *) string_list;

/* Bits, so that an option can name the commands that take it. */
typedef enum {
    COMMAND_TRAIN = 1 << 0,
    COMMAND_VALIDATE = 1 << 1,
    COMMAND_CLASSIFY = 1 << 2,
    COMMAND_TOKENIZE = 1 << 3,
    COMMAND_EXPLAIN = 1 << 4,
    COMMAND_INSPECT = 1 << 5,
    COMMAND_SUMMARIZE = 1 << 6
} command_id;

/* Each field is the long option of its name. A string that was not given is NULL. */
typedef struct {
    command_id command;
    string_list operands; /* files, or the texts of explain */
    const char *model, *output, *config, *base;

    const char *format, *encoding, *text, *label;
    const char *labels;  /* "0=negative,4=positive" */
    string_list classes; /* each --class, as "NAME=FILE" */
    const char *label_file, *validation, *validation_label_file;
    bool skip_bad_rows;

    const char *by, *date, *date_format;
    const char *html, *errors;
    size_t top;
    bool json, probabilities;
    bool help, version;

    ts_options settings;             /* the library's; `threads` holds for every command */
    ts_classify_options classifying; /* --threshold, --min-confidence, --binary, --threads */

    TS_ARRAY(char *) owned; /* values that came from the config file */
} cli_options;

/* argv[0] is the command's name. Free `options` whatever the result. */
bool options_parse(cli_options *options, command_id command, int argc, char **argv,
                   ts_error *error);
void options_free(cli_options *options);

#endif
