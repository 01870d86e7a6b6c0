#include "fixtures.h"

#include "support/random.h"

#include <check.h>
#include <stdio.h>

const char *const SENTIMENTS[3] = {"negative", "positive", "neutral"};

corpus read_corpus(const char *path) {
    corpus rows = {0};
    FILE *file = fopen(path, "r");
    ck_assert_msg(file, "cannot open %s; run the tests from the top of the source tree", path);
    ssize_t size = getdelim(&rows.storage.at, &rows.storage.capacity, '\0', file);
    fclose(file);
    ck_assert_int_gt(size, 0);
    for (ts_text rest = {rows.storage.at, (size_t)size}; rest.length;) {
        ts_text line = ts_text_take(&rest, '\n'), label = ts_text_take(&line, '\t');
        double target = ts_text_is(label, "negative") ? 0 : ts_text_is(label, "positive") ? 1 : 2;
        ck_assert(TS_PUSH(rows.texts, line) && TS_PUSH(rows.targets, target));
    }
    return rows;
}

void free_corpus(corpus *rows) {
    free(rows->storage.at);
    free(rows->texts.at);
    free(rows->targets.at);
}

ts_options options_with(const char *settings) {
    ts_options options = ts_options_default();
    char name[64], value[64];
    for (int used; sscanf(settings, " %63[^=]=%63s%n", name, value, &used) == 2; settings += used)
        ck_assert_msg(ts_options_set(&options, name, value, NULL), "%s=%s", name, value);
    return options;
}

ts_model *try_training(const corpus *rows, const ts_options *options, ts_report **report,
                       ts_error *error) {
    ts_trainer *trainer = ts_trainer_new(options, error);
    ts_model *model = NULL;
    if (trainer &&
        ts_trainer_add(trainer, rows->texts.at, rows->targets.at, rows->texts.count, error))
        model = ts_trainer_fit(trainer, SENTIMENTS, 3, report, error);
    ts_trainer_free(trainer);
    return model;
}

ts_model *train_on(const char *path, const char *settings, ts_report **report) {
    corpus rows = read_corpus(path);
    ts_options options = options_with(settings);
    ts_error error = {0};
    ts_model *model = try_training(&rows, &options, report, &error);
    ck_assert_msg(model, "%s", error.message);
    free_corpus(&rows);
    return model;
}

ts_prediction predict(const ts_model *model, const char *text) {
    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    ts_text tweet = ts_text_of(text);
    ts_prediction prediction;
    ck_assert(classifier && ts_classify(classifier, &tweet, 1, &prediction, NULL, NULL));
    ts_classifier_free(classifier);
    return prediction;
}

void append_random_text(uint64_t *random, ts_bytes *out) {
    // clang-format off
    static const char *const PIECES[] = {
        " ", " ", " ", " ", " ", " ", " ", "\t", "\r\n", "good", "BAD", "not", "can't", "but", "love",
        "awful", "x", "D", "o", "O", "T", "p", "3", "8", "00", "www", "com", "http://", "https://",
        "t.co/", "RT", "@", "@bob", "#", "#SoSad", "$", "_", "-", ".", "...", ",", "!", "?", ":", ";",
        "'", "(", ")", "/", "<", "^", "\\", "&amp;", "&#", "&#x20;", "&nbsp;", "\\u0020", "\\ud83d",
        "\\ude00", "’", "…", "é", "ß", "İ", "ﷺ", "\u0301", "\u00a0", "\u200d", "\u2028", "\u037a",
        "\ufe0f", "😂", "🏽", "🇧", "ｇ", "好", "か", "\xe5", "\xf0\x9f", "ดี", "جميل", "खुशी", "\xff", "\xe2\x82", "\x7f",
        "internationalisation", "ເ", "ດີ", "ល្អ", "ကော",
    };
    // clang-format on
    for (size_t left = ts_random_below(random, 24); left > 0; left--) {
        const char *piece = PIECES[ts_random_below(random, TS_COUNT_OF(PIECES))];
        char byte = (char)ts_random_next(random);
        bool ok = ts_random_below(random, 40) ? ts_bytes_append(out, piece, strlen(piece))
                                              : ts_bytes_append(out, &byte, 1);
        if (!ok)
            ck_abort();
    }
}
