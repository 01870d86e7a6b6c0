#include "report/tone.h"

#include "support/array.h"

const tone tone_negative = {"red", "31"}, tone_neutral = {"grey", "33"},
           tone_positive = {"green", "32"}, tone_training = {"blue", "34"},
           tone_validation = {"amber", "33"};

const tone *class_tone(const char *name, size_t index) {
    static const tone others[] = {{"blue", "34"},  {"amber", "93"}, {"violet", "35"},
                                  {"cyan", "36"},  {"pink", "95"},  {"olive", "92"},
                                  {"brown", "91"}, {"navy", "94"}};
    if (strcmp(name, "negative") == 0 || strcmp(name, "low") == 0)
        return &tone_negative;
    if (strcmp(name, "positive") == 0 || strcmp(name, "high") == 0)
        return &tone_positive;
    return strcmp(name, "neutral") == 0 ? &tone_neutral : &others[index % TS_COUNT_OF(others)];
}
