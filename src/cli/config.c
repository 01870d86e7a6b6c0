#include "cli/config.h"

#include "support/error.h"

#include <ctype.h>
#include <ini.h>
#include <stdio.h>
#include <strings.h>

enum { MAX_CONFIG_BYTES = 1 << 20 };

typedef struct {
    cli_options *options;
    const option_table *table;
    const bool *given;
    ts_text unread;
    int line;
    ts_error error; /* about `line`, where reading stopped */
} config_file;

/* inih would cut a long line in two, and join an indented one to the line before it. */
static char *next_line(char *buffer, int size, void *context) {
    config_file *file = context;
    if (!file->unread.length || file->error.status != TS_OK)
        return NULL;
    const char *start = file->unread.data + strspn(file->unread.data, " \t");
    size_t length = strcspn(start, "\r\n");
    const char *end = start + length;
    end += *end == '\r';
    end += *end == '\n';
    file->unread = (ts_text){end, file->unread.length - (size_t)(end - file->unread.data)};
    file->line++;

    if (*start == '#' || *start == ';')
        length = 0;
    if (length + 2 > (size_t)size) {
        ts_fail(&file->error, TS_ERROR_ARGUMENT,
                "the line is longer than %d bytes; give this option on the command line", size - 2);
        return NULL;
    }
    snprintf(buffer, (size_t)size, "%.*s\n", (int)length, start);
    return buffer;
}

static void lower_case(char *text) {
    for (; *text; text++)
        *text = (char)tolower((unsigned char)*text);
}

/* Takes "Learning_Rate" and "--learning-rate" for "learning-rate". */
static const option_spec *find_key(const option_table *table, const char *key) {
    char name[INI_MAX_LINE];
    snprintf(name, sizeof name, "%s", key + strspn(key, "-"));
    lower_case(name);
    for (char *joint = name; (joint = strchr(joint, '_'));)
        *joint = '-';
    return option_named(table, name);
}

/* The value without its quotes or a comment after it; no data when a quote is left open. */
static ts_text bare_value(const char *value) {
    if (*value == '"' || *value == '\'') {
        const char *close = strchr(value + 1, *value);
        if (!close)
            return (ts_text){0};
        const char *after = close + 1 + strspn(close + 1, " \t");
        if (!*after || *after == '#' || *after == ';')
            return (ts_text){value + 1, (size_t)(close - value - 1)};
    }
    size_t length = 0;
    for (size_t i = 0; value[i] && !(value[i] == '#' && i > length); i++)
        if (!isblank((unsigned char)value[i]))
            length = i + 1;
    return (ts_text){value, length};
}

static const char *switch_state(const char *value) {
    static const char *const spellings[][2] = {
        {"true", "false"}, {"yes", "no"}, {"on", "off"}, {"1", "0"}};
    for (size_t i = 0; i < TS_COUNT_OF(spellings); i++)
        for (size_t state = 0; state < 2; state++)
            if (strcasecmp(value, spellings[i][state]) == 0)
                return spellings[0][state];
    return NULL;
}

static int store_key(void *context, const char *section, const char *key, const char *written) {
    (void)section;
    config_file *file = context;
    cli_options *options = file->options;
    ts_error *error = &file->error;
    const option_spec *spec = find_key(file->table, key);
    if (!spec || !(spec->commands & options->command) || strcmp(spec->name, "config") == 0)
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "unknown key \"%s\"; the keys are the options in tweetsent train --help",
                       key);

    ts_text bare = bare_value(written);
    if (!bare.data)
        return ts_fail(error, TS_ERROR_ARGUMENT, "the value of %s has no closing quote", key);
    char *copy = strndup(bare.data, bare.length);
    if (!copy || !TS_PUSH(options->owned, copy)) {
        free(copy);
        return ts_fail_memory(error);
    }
    if (spec->kind == OPTION_SETTING)
        lower_case(copy);
    const char *value = spec->argument ? copy : switch_state(copy);
    if (!value)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s takes true or false, not \"%s\"", key, copy);
    return file->given[spec - file->table->at] || option_store(options, spec, value, error);
}

/* `content` has room for MAX_CONFIG_BYTES + 1, and stays NUL-terminated. */
static bool load(const char *path, char *content, ts_error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        return ts_fail_system(error, "%s: cannot read", path);
    size_t length = fread(content, 1, MAX_CONFIG_BYTES, stream);
    bool ok = !ferror(stream) || ts_fail_system(error, "%s: cannot read", path);
    fclose(stream);
    if (ok && strlen(content) < length)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s: not UTF-8 text; save it as UTF-8", path);
    if (ok && length == MAX_CONFIG_BYTES)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s: too large for a config file (1 MiB)", path);
    return ok;
}

static bool parse(config_file *file, char *content, ts_error *error) {
    const char *path = file->options->config;
    if (strncmp(content, "\uFEFF", 3) == 0)
        content += 3;
    /* No-break spaces come along with settings that were copied from a web page. */
    for (char *space = content; (space = strstr(space, "\u00A0"));)
        memset(space, ' ', 2);
    file->unread = (ts_text){content, strlen(content)};
    int bad_line = ini_parse_stream(next_line, file, store_key, file);
    if (file->error.status != TS_OK && (bad_line == 0 || bad_line == file->line))
        return ts_fail(error, file->error.status, "%s:%d: %s", path, file->line,
                       file->error.message);
    if (bad_line < 0)
        return ts_fail_memory(error);
    return bad_line == 0 || ts_fail(error, TS_ERROR_ARGUMENT,
                                    "%s:%d: not a setting; write KEY = VALUE", path, bad_line);
}

bool config_read(cli_options *options, const option_table *table, const bool *given,
                 ts_error *error) {
    config_file file = {.options = options, .table = table, .given = given};
    char *content = TS_NEW(char, MAX_CONFIG_BYTES);
    if (!content)
        return ts_fail_memory(error);
    bool ok = load(options->config, content, error) && parse(&file, content, error);
    free(content);
    return ok;
}
