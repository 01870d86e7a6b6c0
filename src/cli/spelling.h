/* The one spelling of a label or a score that people write in many ways. */
#ifndef TS_CLI_SPELLING_H
#define TS_CLI_SPELLING_H

#include "tweetsent.h"

typedef struct {
    char text[TS_MAX_NAME_BYTES + 1];
} label_name;

/* Folds case and width, trims, and turns "pos" into "positive" and "+1.0" into "1".
 * False if the result is too long for a class name. */
bool normalize_label(ts_text label, label_name *name);

/* "", "nan", "n/a" and the like, in a normalized label. */
bool means_missing(const label_name *name);

/* Takes a decimal comma too, unless it may separate thousands, as in 1,234. */
bool parse_score(const label_name *name, double *score);

#endif
