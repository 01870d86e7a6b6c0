#include "cli/messages.h"

#include "report/document.h"

#include <stdio.h>
#include <unistd.h>

static bool progress_on_screen;

static bool takes_escapes(int stream) {
    const char *terminal = getenv("TERM");
    return isatty(stream) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool stdout_takes_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return takes_escapes(STDOUT_FILENO) && !(refusal && *refusal);
}

bool show_progress(void *context, const char *stage, double done) {
    (void)context;
    if (!takes_escapes(STDERR_FILENO))
        return true;
    if (done < 0)
        fprintf(stderr, "\r%s\033[K", stage);
    else
        fprintf(stderr, "\r%s %.0f%%\033[K", stage, 100 * done);
    progress_on_screen = true;
    return true;
}

void count_rows_read(size_t more) {
    static size_t rows;
    rows += more;
    char stage[64];
    snprintf(stage, sizeof stage, "read %s rows", as_count(rows).text);
    show_progress(NULL, stage, -1);
}

void clear_progress(void) {
    if (progress_on_screen)
        fputs("\r\033[K", stderr);
    progress_on_screen = false;
}

void message(const char *format, ...) {
    document raw = {0}, plain = {0};
    va_list arguments;
    va_start(arguments, format);
    put_list(&raw, format, arguments);
    va_end(arguments);
    put_plain(&plain, document_text(&raw));
    document_release(&raw, &plain);

    clear_progress();
    if (plain.failed)
        fputs("tweetsent: out of memory\n", stderr);
    else
        fprintf(stderr, "tweetsent: %.*s\n", (int)plain.bytes.count, document_text(&plain).data);
    free(plain.bytes.at);
}
