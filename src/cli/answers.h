/* Writing predictions: a line for a line, or the record with fields added. */
#ifndef TS_CLI_ANSWERS_H
#define TS_CLI_ANSWERS_H

#include "records/reader.h"

typedef struct {
    const ts_model_info *model;
    size_t probability_count; /* class_count under --probabilities, else 0 */
    ts_format format;
    char separator;
    ts_bytes names[TS_MAX_CLASSES + 1]; /* as the format spells them; "uncertain" comes last */
} answer_style;

/* The calls that return bool return false when memory runs out. */
bool answer_style_adapt(answer_style *style, const ts_layout *layout);
void answer_style_free(answer_style *style);

bool write_header(ts_bytes *out, const answer_style *style, const ts_layout *layout);
bool write_answer(ts_bytes *out, const answer_style *style, const ts_record *record,
                  ts_prediction prediction, const double *probabilities);

#endif
