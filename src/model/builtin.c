#include "model/model.h"
#include "support/embed.h"

TS_EMBED(english_model, "config/english.model")

ts_model *ts_model_builtin(ts_error *error) {
    return ts_model_open(english_model(), TS_STORED_IN_PROGRAM, error);
}
