#include "fixtures.h"
#include "suite.h"

#include <math.h>

enum { TEXT_COUNT = 6000 };

static const struct {
    const char *path, *settings;
} MODELS[] = {
    {"corpus/sample.tsv", ""},
    {"corpus/sample.tsv", "scores=true ngrams=1"},
    {"corpus/sample.tsv", "features=frequency"},
    {"corpus/written/opinions.tsv", "ngrams=3"},
    {"corpus/written/opinions.tsv", "features=frequency sums=log stem=english"},
};

static void make_random_texts(ts_bytes *storage, ts_text *texts) {
    uint64_t random = 3;
    ck_assert(TS_RESERVE(*storage, 1 << 21)); /* so that the texts never move */
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        size_t start = storage->count;
        append_random_text(&random, storage);
        texts[i] = (ts_text){storage->at + start, storage->count - start};
    }
}

static bool are_equal(ts_prediction a, ts_prediction b) {
    return a.label == b.label && (a.value == b.value || a.label == TS_NO_TEXT);
}

static void check_pushes(const ts_model_info *info, const ts_explanation *why) {
    for (size_t k = 0; k < info->score_count; k++) {
        double sum = why->bias[k];
        for (size_t t = 0; t < why->token_count; t++)
            sum += why->tokens[t].pushes[k];
        if (!(fabs(sum - why->scores[k]) < 1e-9))
            ck_abort_msg("the pushes add up to %g, but the score is %g", sum, why->scores[k]);
    }
}

/* ts_explain() takes no cache, and the copy is a model that was saved and loaded. */
START_TEST(a_batch_on_threads_equals_single_uncached_texts) {
    static ts_text texts[TEXT_COUNT];
    static ts_prediction batch[TEXT_COUNT];
    ts_bytes storage = {0};
    make_random_texts(&storage, texts);
    ts_model *model = train_on(MODELS[_i].path, MODELS[_i].settings, NULL);
    size_t size;
    const void *bytes = ts_model_bytes(model, &size);
    ts_model *copy = ts_model_from_buffer(bytes, size, NULL);
    ts_classify_options options = ts_classify_options_default();
    options.threads = 3;
    ts_classifier *many = ts_classifier_new(model, &options, NULL);
    ts_classifier *one = ts_classifier_new(copy, NULL, NULL);

    ck_assert(ts_classify(many, texts, TEXT_COUNT, batch, NULL, NULL));
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        ts_prediction single;
        if (!ts_classify(one, &texts[i], 1, &single, NULL, NULL) || !are_equal(single, batch[i]))
            ck_abort_msg("text %zu differs between a batch and a single call", i);
        const ts_explanation *why = ts_explain(one, texts[i], NULL);
        if (!why || !are_equal(why->prediction, single))
            ck_abort_msg("text %zu differs between explaining and classifying", i);
        check_pushes(ts_model_describe(model), why);
    }
    ts_classifier_free(many);
    ts_classifier_free(one);
    ts_model_free(model);
    ts_model_free(copy);
    free(storage.at);
}

static ts_prediction classify_with(ts_classify_options options, const char *text,
                                   double *probabilities) {
    ts_model *model = ts_model_builtin(NULL);
    ts_classifier *classifier = ts_classifier_new(model, &options, NULL);
    ts_text tweet = ts_text_of(text);
    ts_prediction prediction;
    ck_assert(classifier && ts_classify(classifier, &tweet, 1, &prediction, probabilities, NULL));
    ts_classifier_free(classifier);
    ts_model_free(model);
    return prediction;
}

START_TEST(options_change_the_choice_and_not_the_evidence) {
    const char *text = "the bus leaves at nine";
    ts_classify_options options = ts_classify_options_default();
    double three[3], two[3];
    ck_assert_int_eq(classify_with(options, text, three).label, 1);
    ck_assert_double_eq_tol(three[0] + three[1] + three[2], 1, 1e-12);

    options.binary = true;
    options.threshold = 1;
    ck_assert_int_eq(classify_with(options, text, two).label, 0);
    ck_assert_double_eq(two[1], 0);
    ck_assert_double_eq_tol(two[2], three[2] / (three[0] + three[2]), 1e-12);
    options.threshold = two[2];
    ck_assert_int_eq(classify_with(options, text, two).label, 2);
    options.min_confidence = 0.999;
    ck_assert_int_eq(classify_with(options, text, two).label, TS_UNCERTAIN);
    ck_assert_int_eq(classify_with(options, " \t", two).label, TS_NO_TEXT);
    ck_assert(isnan(two[0]));
}

START_TEST(refuses_what_cannot_apply) {
    ts_model *model = ts_model_builtin(NULL);
    ts_classify_options options = ts_classify_options_default();
    options.threshold = 0.7;
    ts_error error;
    ck_assert_ptr_null(ts_classifier_new(model, &options, &error));
    ck_assert_int_eq(error.status, TS_ERROR_ARGUMENT);

    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    ts_text text = {calloc(TS_MAX_TEXT_BYTES + 1, 1), TS_MAX_TEXT_BYTES + 1};
    ts_prediction prediction;
    ck_assert(!ts_classify(classifier, &text, 1, &prediction, NULL, &error));
    ck_assert_int_eq(error.status, TS_ERROR_LIMIT);
    text.length--;
    ck_assert(ts_classify(classifier, &text, 1, &prediction, NULL, NULL));
    free((void *)text.data);
    ts_classifier_free(classifier);
    ts_model_free(model);
}

void add_tests(TCase *tests) {
    add_table_test(tests, a_batch_on_threads_equals_single_uncached_texts, MODELS);
    tcase_add_test(tests, options_change_the_choice_and_not_the_evidence);
    tcase_add_test(tests, refuses_what_cannot_apply);
}
