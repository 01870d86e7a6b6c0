#include "cli/commands.h"
#include "cli/messages.h"
#include "report/description.h"
#include "support/error.h"

bool command_inspect(const cli_options *options, ts_error *error) {
    if (options->operands.count + (options->model != NULL) > 1)
        return ts_fail(error, TS_ERROR_ARGUMENT, "inspect takes one model; name only one");
    ts_model *model =
        open_model(options->operands.count ? options->operands.at[0] : options->model, error);
    if (!model)
        return false;
    document out = {0};
    if (options->json)
        put_description_json(&out, model, options->top);
    else
        put_description_text(&out, model, options->top, stdout_takes_colour());
    ts_model_free(model);
    return deliver(&out, NULL, error);
}
