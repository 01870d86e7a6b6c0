#include "cli/commands.h"
#include "cli/filter.h"
#include "support/error.h"

static bool tokenize_batch(void *context, predictor *worker, input_batch *batch, ts_error *error) {
    (void)context;
    for (size_t i = 0; i < batch->block.records.count; i++) {
        const ts_record *record = &batch->block.records.at[i];
        ts_text tokens;
        if (!has_answer(batch->layout, record))
            continue;
        if (!ts_tokenize(worker->classifier, record->text, &tokens, error))
            return false;
        if (!ts_bytes_append(&batch->result, tokens.data, tokens.length) ||
            !TS_PUSH(batch->result, '\n'))
            return ts_fail_memory(error);
    }
    return true;
}

bool command_tokenize(const cli_options *options, ts_error *error) {
    ts_model *model = open_model(options->model, error);
    bool ok = model && run_filter(options, model, (filter_steps){.answer = tokenize_batch}, error);
    ts_model_free(model);
    return ok;
}
