/* The section that holds a model's settings, classes and corpora, as names and values that each
 * end in NUL. */
#ifndef TS_MODEL_NOTES_H
#define TS_MODEL_NOTES_H

#include "model/model.h"

/* False when memory runs out. */
bool ts_notes_write(const ts_model_info *info, ts_bytes *out);
bool ts_notes_read(ts_text notes, ts_model *model, ts_error *error);

#endif
