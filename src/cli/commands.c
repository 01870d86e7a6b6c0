#include "cli/commands.h"

#include "cli/messages.h"
#include "support/atomic_file.h"
#include "support/error.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_builtin(const char *name) {
    return !name || strcmp(name, "builtin") == 0;
}

static bool is_stream(const char *path) {
    return !path || strcmp(path, "-") == 0;
}

ts_model *open_model(const char *name, ts_error *error) {
    return is_builtin(name) ? ts_model_builtin(error) : ts_model_load(name, error);
}

bool deliver(document *out, const char *path, ts_error *error) {
    clear_progress();
    ts_text text = document_text(out);
    bool ok = out->failed ? ts_fail_memory(error)
              : is_stream(path)
                  ? ts_write_all(STDOUT_FILENO, "stdout", text.data, text.length, error)
                  : ts_atomic_save(path, text.data, text.length, error);
    free(out->bytes.at);
    *out = (document){0};
    return ok;
}

/* Identifies a file under all its spellings and links; one yet to be made, by folder and name. */
typedef struct {
    bool known; /* false for devices and pipes, which any number of writers may share */
    struct stat status;
    const char *new_name;
} file_identity;

static file_identity identify(const char *path, int stream) {
    file_identity file = {.new_name = ""};
    if ((is_stream(path) ? fstat(stream, &file.status) : stat(path, &file.status)) == 0) {
        file.known = S_ISREG(file.status.st_mode);
    } else if (!is_stream(path)) {
        char folder[PATH_MAX];
        file.new_name = basename(path);
        snprintf(folder, sizeof folder, "%.*s.", (int)(file.new_name - path), path);
        file.known = stat(folder, &file.status) == 0;
    }
    return file;
}

static bool same_file(const file_identity *a, const file_identity *b) {
    return a->known && b->known && a->status.st_dev == b->status.st_dev &&
           a->status.st_ino == b->status.st_ino && strcmp(a->new_name, b->new_name) == 0;
}

static bool is_input_file(const file_identity *output, const char *path) {
    if (!path)
        return false;
    file_identity input = identify(path, STDIN_FILENO);
    return same_file(output, &input);
}

static bool is_any_input(const file_identity *output, const cli_options *options) {
    const char *named[] = {"-",
                           is_builtin(options->model) ? NULL : options->model,
                           is_builtin(options->base) ? NULL : options->base,
                           options->config,
                           options->validation,
                           options->label_file,
                           options->validation_label_file};
    bool found = false;
    for (size_t i = 0; i < TS_COUNT_OF(named); i++)
        found |= is_input_file(output, named[i]);
    for (size_t i = 0; i < options->operands.count; i++)
        found |= is_input_file(output, options->operands.at[i]);
    for (size_t i = 0; i < options->classes.count; i++) {
        const char *equals = strchr(options->classes.at[i], '=');
        found |= equals && is_input_file(output, equals + 1);
    }
    return found;
}

static bool check_writable(const char *path, ts_error *error) {
    /* Opening and closing a named pipe would give its reader the end of the file. */
    struct stat status;
    if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode))
        return true;
    ts_atomic_file trial;
    if (!ts_atomic_open(&trial, path, error))
        return false;
    ts_atomic_discard(&trial);
    return true;
}

bool check_outputs(const cli_options *options, ts_error *error) {
    bool output_is_stdout = options->command != COMMAND_TRAIN && is_stream(options->output);
    struct {
        const char *option, *path;
        file_identity file;
    } outputs[] = {{.option = "stdout", .file = identify(NULL, STDOUT_FILENO)},
                   {.option = "-o", .path = output_is_stdout ? NULL : options->output},
                   {.option = "--html", .path = options->html},
                   {.option = "--errors", .path = options->errors}};
    if (is_any_input(&outputs[0].file, options))
        return ts_fail(error, TS_ERROR_ARGUMENT, "stdout goes to an input file; choose another");

    for (size_t i = 1; i < TS_COUNT_OF(outputs); i++) {
        const char *option = outputs[i].option, *path = outputs[i].path;
        if (!path)
            continue;
        if (is_stream(path))
            return ts_fail(error, TS_ERROR_ARGUMENT,
                           "%s cannot share stdout with the report; name a file", option);
        outputs[i].file = identify(path, STDOUT_FILENO);
        if (is_any_input(&outputs[i].file, options))
            return ts_fail(error, TS_ERROR_ARGUMENT,
                           "%s: %s would overwrite an input; choose another name", path, option);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (same_file(&outputs[i].file, &outputs[earlier].file))
                return ts_fail(error, TS_ERROR_ARGUMENT,
                               "%s: both %s and %s go there; choose another name", path,
                               outputs[earlier].option, option);
        if (!check_writable(path, error))
            return false;
    }
    return true;
}
