/* Kinds of text that the built-in model must have learned. None of these is in its corpora. */
#include "fixtures.h"
#include "suite.h"

enum { NEGATIVE, NEUTRAL, POSITIVE };

typedef struct {
    int label;
    double of[3];
} answer;

static answer ask(const char *text) {
    ts_model *model = ts_model_builtin(NULL);
    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    ts_text tweet = ts_text_of(text);
    ts_prediction prediction;
    answer result;
    ck_assert(classifier && ts_classify(classifier, &tweet, 1, &prediction, result.of, NULL));
    result.label = prediction.label;
    ts_classifier_free(classifier);
    ts_model_free(model);
    return result;
}

START_TEST(gives_the_expected_labels) {
    const int labels[] = {NEGATIVE, POSITIVE, NEUTRAL}; /* in the order of SENTIMENTS */
    corpus cases = read_corpus("tests/cases/builtin.tsv");
    for (size_t i = 0; i < cases.texts.count; i++) {
        char *text = strndup(cases.texts.at[i].data, cases.texts.at[i].length);
        ck_assert_msg(ask(text).label == labels[(size_t)cases.targets.at[i]], "%s", text);
        free(text);
    }
    free_corpus(&cases);
}

static const char *const ALIKE[][2] = {
    {"I don’t like it", "I don't like it"},
    {"❤\ufe0f", "❤"},
    {"nice crew\r\n", "nice crew"},
    {"@gloriouswonderful", "@disgustinghorrible"},
};

START_TEST(gives_the_same_score) {
    ck_assert_double_eq(ask(ALIKE[_i][0]).of[POSITIVE], ask(ALIKE[_i][1]).of[POSITIVE]);
}

START_TEST(negation_lowers_praise_and_does_not_make_it) {
    ck_assert_double_lt(ask("the crew was not good").of[POSITIVE],
                        ask("the crew was good").of[POSITIVE] - 0.5);
    ck_assert_double_lt(ask("not the worst meal").of[POSITIVE], 0.6);
}

START_TEST(nonsense_gets_no_confident_label) {
    answer nonsense = ask("zzqx vvbn");
    ck_assert(nonsense.of[NEGATIVE] < 0.4 && nonsense.of[POSITIVE] < 0.4 &&
              nonsense.of[NEUTRAL] < 0.8);
}

START_TEST(fits_in_four_megabytes) {
    ts_model *model = ts_model_builtin(NULL);
    size_t size;
    ts_model_bytes(model, &size);
    ck_assert_uint_le(size, 4000000);
    ts_model_free(model);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, gives_the_expected_labels);
    add_table_test(tests, gives_the_same_score, ALIKE);
    tcase_add_test(tests, negation_lowers_praise_and_does_not_make_it);
    tcase_add_test(tests, nonsense_gets_no_confident_label);
    tcase_add_test(tests, fits_in_four_megabytes);
}
