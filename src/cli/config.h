/* Options from an INI file. */
#ifndef TS_CLI_CONFIG_H
#define TS_CLI_CONFIG_H

#include "cli/option_table.h"

/* Reads options->config. `given` marks the table's options that the command line has set, which
 * keep their values. */
bool config_read(cli_options *options, const option_table *table, const bool *given,
                 ts_error *error);

#endif
