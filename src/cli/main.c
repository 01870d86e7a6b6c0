#include "cli/commands.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "support/error.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_WRONG_CALL = 2 };

typedef struct {
    const char *name;
    command_id id;
    bool (*run)(const cli_options *options, ts_error *error);
    const char *operands, *purpose, *example;
} command;

static const command commands[] = {
    {"train", COMMAND_TRAIN, command_train, "CORPUS... [-o MODEL]",
     "Learn from labelled tweets and report on validation", "tweets.csv -o my.model"},
    {"validate", COMMAND_VALIDATE, command_validate, "[-m MODEL] CORPUS...",
     "Report a model's accuracy on labelled tweets", "-m my.model test.csv --errors errors.csv"},
    {"classify", COMMAND_CLASSIFY, command_classify, "[-m MODEL] [FILE...]",
     "Label tweets, from files or a line each on stdin", "export.csv -o labelled.csv"},
    {"tokenize", COMMAND_TOKENIZE, command_tokenize, "[-m MODEL] [FILE...]",
     "Show the tokens that a model sees", "tweets.txt"},
    {"explain", COMMAND_EXPLAIN, command_explain, "[-m MODEL] [TEXT...]",
     "Show why a tweet gets its label", "'not bad at all :)'"},
    {"inspect", COMMAND_INSPECT, command_inspect, "[MODEL]",
     "Show a model's settings and strongest words", "my.model --top 30"},
    {"summarize", COMMAND_SUMMARIZE, command_summarize, "[-m MODEL] FILE...",
     "Give sentiment shares by time or by column", "export.csv --by day --html trend.html"},
};

static void put_overview(document *out) {
    put(out, "Usage: tweetsent COMMAND [OPTION...] [FILE...]\n\n"
             "Tweet sentiment by logistic regression.\n\nCommands:\n");
    for (size_t i = 0; i < TS_COUNT_OF(commands); i++)
        put(out, "  %-11s%s\n", commands[i].name, commands[i].purpose);
    put(out, "\nWithout -m, the built-in English model serves:\n"
             "  echo 'love it' | tweetsent classify\n\n"
             "tweetsent COMMAND --help lists a command's options.\n");
}

/* `chosen` is NULL for the program as a whole. */
static bool print_help(const command *chosen, ts_error *error) {
    document out = {0};
    if (chosen) {
        put(&out, "Usage: tweetsent %s [OPTION...] %s\n\n%s.\n\n", chosen->name, chosen->operands,
            chosen->purpose);
        put_option_help(&out, chosen->id);
        put(&out, "\nExample:\n  tweetsent %s %s\n", chosen->name, chosen->example);
    } else {
        put_overview(&out);
    }
    return deliver(&out, NULL, error);
}

static bool print_version(ts_error *error) {
    document out = {0};
    put(&out, "tweetsent %s\n", ts_version());
    return deliver(&out, NULL, error);
}

static const command *find_command(const char *name, ts_error *error) {
    for (size_t i = 0; i < TS_COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, name) == 0)
            return &commands[i];
    ts_fail(error, TS_ERROR_ARGUMENT, "\"%s\" is not a command; see tweetsent --help", name);
    return NULL;
}

static bool run_command(int argc, char **argv, ts_error *error) {
    const command *chosen = find_command(argv[0], error);
    if (!chosen)
        return false;
    cli_options options;
    bool ok = options_parse(&options, chosen->id, argc, argv, error) &&
              (options.help      ? print_help(chosen, error)
               : options.version ? print_version(error)
                                 : chosen->run(&options, error));
    options_free(&options);
    return ok;
}

static bool run(int argc, char **argv, ts_error *error) {
    if (argc < 2) {
        document usage = {0};
        put_overview(&usage);
        fwrite(document_text(&usage).data, 1, usage.bytes.count, stderr);
        free(usage.bytes.at);
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s", "");
    }
    if (strcmp(argv[1], "--version") == 0)
        return print_version(error);
    if (strcmp(argv[1], "help") != 0 && strcmp(argv[1], "--help") != 0 &&
        strcmp(argv[1], "-h") != 0)
        return run_command(argc - 1, argv + 1, error);
    const command *topic = argc > 2 ? find_command(argv[2], error) : NULL;
    return (topic || argc == 2) && print_help(topic, error);
}

/* A file that we open must not take the number of a closed stream and receive its writes. The
 * stand-in is open the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends us quietly, whatever the parent had set */
    signal(SIGXFSZ, SIG_IGN); /* a file-size limit becomes a failed write, with a message */

    ts_error error = {0};
    /* Network file systems may report a failed write only on closing. */
    if (run(argc, argv, &error) &&
        (close(STDOUT_FILENO) == 0 || ts_fail_system(&error, "stdout: cannot write")))
        return EXIT_SUCCESS;
    clear_progress();
    if (*error.message)
        message("%s", error.message);
    return error.status == TS_ERROR_ARGUMENT ? EXIT_WRONG_CALL : EXIT_FAILURE;
}
