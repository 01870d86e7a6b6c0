/* What train and validate share: naming the corpus in errors, and handing out the report. */
#ifndef TS_CLI_EVALUATE_H
#define TS_CLI_EVALUATE_H

#include "cli/corpus.h"

/* Refuses a call that names no labelled tweets. */
bool require_corpus(const cli_options *options, ts_error *error);

/* Puts the corpus's name before a library error about its rows. Returns false. */
bool blame_corpus(const corpus *rows, ts_error *error);

/* Writes --errors and --html, then the model to -o, then the report to stdout. In that order a
 * failure leaves an old model as it was, and a closed pipe does not cost the new one. */
bool publish_results(const cli_options *options, const corpus *rows, const ts_model *model,
                     const ts_report *report, ts_error *error);

#endif
