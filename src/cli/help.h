/* The option list of --help. */
#ifndef TS_CLI_HELP_H
#define TS_CLI_HELP_H

#include "cli/options.h"
#include "report/document.h"

void put_option_help(document *out, command_id command);

#endif
