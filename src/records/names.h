/* What people usually call their columns, keys and labels. */
#ifndef TS_RECORDS_NAMES_H
#define TS_RECORDS_NAMES_H

#include "records/reader.h"

enum { TS_RANK_EXACT = 3 }; /* lower ranks are names that only end in a usual one */

/* How surely a name stands for the tag, or for the text under TS_TAG_NONE; 0 if it does not. */
int ts_name_rank(ts_text name, ts_tag_kind kind);
/* Apart from letter case, and spaces and punctuation between words. */
bool ts_same_name(ts_text name, const char *wanted);
/* Short enough to head a column. */
bool ts_is_name(ts_text cell);

/* "positive" for "Pos" or "positive.", and so on; NULL for any other word. */
const char *ts_sentiment_name(ts_text label);

/* Reads a small whole number however it is spelled: 1, +1, 1.0, or NumPy's 1.000e+00. */
bool ts_whole_number(ts_text label, int *number);

/* For messages: "label" and "--label". */
const char *ts_tag_noun(ts_tag_kind kind);
const char *ts_tag_option(ts_tag_kind kind);

/* 1 for "predicted_label", 2 for "predicted_label_2", and so on; 0 for any other name. */
unsigned ts_prediction_round(ts_text name);

#endif
