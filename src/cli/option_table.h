/* The one list of options behind the command line, config files and --help: the program's own,
 * then the library's settings. */
#ifndef TS_CLI_OPTION_TABLE_H
#define TS_CLI_OPTION_TABLE_H

#include "cli/options.h"

enum { MAX_OPTIONS = 96 };

typedef enum {
    OPTION_STRING,
    OPTION_LIST,
    OPTION_SWITCH,
    OPTION_COUNT,
    OPTION_PROBABILITY,
    OPTION_SETTING /* the library checks and stores it */
} option_kind;

typedef struct {
    const char *name;
    const char *argument; /* NULL for a switch, which also has a --no- form */
    size_t offset;        /* in cli_options */
    option_kind kind;
    unsigned commands; /* the command_id bits of those that take it */
    const char *help;
    const char *default_value; /* or NULL */
    char letter;               /* or 0 */
} option_spec;

typedef struct {
    option_spec at[MAX_OPTIONS];
    size_t count;
} option_table;

void option_table_fill(option_table *table);
/* NULL for an unknown name. */
const option_spec *option_named(const option_table *table, const char *name);
/* A switch takes "true" or "false". `value` must last as long as `options`. */
bool option_store(cli_options *options, const option_spec *spec, const char *value,
                  ts_error *error);

#endif
