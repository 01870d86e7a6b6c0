/* Naming the classes once their rows have been read: what 0 and 4 mean, and what is a typo. */
#ifndef TS_CLI_LABEL_NAMES_H
#define TS_CLI_LABEL_NAMES_H

#include "cli/labels.h"

/* A label's bit in label_set.codes; 0 for a word. */
unsigned label_code_bit(const label_name *name, bool renamed);

/* Call it after each file. Refuses files that, each read alone, would disagree on what 0 means. */
bool check_file_scheme(label_set *labels, const char *file, ts_error *error);

/* Names the classes of training rows. */
bool settle_training_labels(label_set *labels, ts_error *error);
/* Names the classes not yet settled, each of which has to be one of `known`, or else "neutral"
 * under `binary`. `owner` is who has them, for the message. */
bool settle_known_labels(label_set *labels, const char *const *known, size_t known_count,
                         const char *owner, bool binary, ts_error *error);

#endif
