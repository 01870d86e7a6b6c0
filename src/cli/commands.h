/* The commands, and the steps that several of them take.
 *
 * A command that fails returns false, and main prints the error unless its message is empty. The
 * exit status is then 2 for TS_ERROR_ARGUMENT and 1 otherwise. A closed pipe ends the program by
 * SIGPIPE; a file-size limit is an ordinary failed write. */
#ifndef TS_CLI_COMMANDS_H
#define TS_CLI_COMMANDS_H

#include "cli/options.h"
#include "report/document.h"

bool command_train(const cli_options *options, ts_error *error);
bool command_validate(const cli_options *options, ts_error *error);
bool command_classify(const cli_options *options, ts_error *error);
bool command_tokenize(const cli_options *options, ts_error *error);
bool command_explain(const cli_options *options, ts_error *error);
bool command_inspect(const cli_options *options, ts_error *error);
bool command_summarize(const cli_options *options, ts_error *error);

/* The built-in model for NULL or "builtin", else the file. */
ts_model *open_model(const char *name, ts_error *error);

/* Refuses an -o, --html, --errors or stdout that is an input (stdin too) or another output, or
 * that cannot be written. Call it before the work starts. */
bool check_outputs(const cli_options *options, ts_error *error);

/* Writes a document to a file, atomically, or to stdout for NULL or "-", and leaves it empty. */
bool deliver(document *out, const char *path, ts_error *error);

#endif
