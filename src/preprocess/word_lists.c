#include "preprocess/word_lists.h"

#include "support/embed.h"

TS_EMBED(stop_words, "config/stop-words.txt")
TS_EMBED(negations, "config/negations.txt")
TS_EMBED(contrasts, "config/contrasts.txt")

ts_word_lists ts_default_word_lists(void) {
    return (ts_word_lists){stop_words(), negations(), contrasts()};
}
