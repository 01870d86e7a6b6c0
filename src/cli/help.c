#include "cli/help.h"

#include "cli/option_table.h"
#include "support/text.h"

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

/* `column` is where the cursor stands. */
static void put_wrapped(document *out, size_t column, ts_text text) {
    if (column + 2 > HELP_COLUMN) {
        put(out, "\n");
        column = 0;
    }
    while (text.length) {
        ts_text word = ts_text_take(&text, ' ');
        if (column > HELP_COLUMN && column + 1 + text_width(word) > LINE_WIDTH) {
            put(out, "\n");
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        put(out, "%*s%.*s", (int)gap, "", (int)word.length, word.data);
        column += gap + text_width(word);
    }
    put(out, "\n");
}

static void put_option(document *out, const option_spec *spec, command_id command) {
    size_t start = out->bytes.count;
    if (spec->letter)
        put(out, "  -%c, ", spec->letter);
    else
        put(out, "      ");
    if (spec->argument)
        put(out, "--%s %s", spec->name, spec->argument);
    else
        put(out, "--%s%s", spec->kind == OPTION_SETTING ? "[no-]" : "", spec->name);

    const char *value = spec->default_value;
    if (command != COMMAND_TRAIN && strcmp(spec->name, "threshold") == 0)
        value = "the model's";
    document help = {0};
    put(&help, "%s", spec->help);
    if (value && *value)
        put(&help, " (default: %s)", value);
    put_wrapped(out, out->bytes.count - start, document_text(&help));
    document_release(&help, out);
}

void put_option_help(document *out, command_id command) {
    option_table table;
    option_table_fill(&table);
    bool in_settings = false;
    put(out, "Options:\n");
    for (const option_spec *spec = table.at; spec < table.at + table.count; spec++) {
        if (!(spec->commands & command))
            continue;
        if (command == COMMAND_TRAIN && spec->kind == OPTION_SETTING && !in_settings) {
            put(out, "\nSettings:\n");
            in_settings = true;
        }
        put_option(out, spec, command);
    }
}
