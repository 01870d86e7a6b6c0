#include "fixtures.h"
#include "suite.h"

#include "model/layout.h"
#include "support/random.h"

#include <unistd.h>

static const char *const FEATURES[] = {"split=0 ratings=false",
                                       "split=0 features=frequency degree=2"};

static ts_bytes small_model(const char *settings) {
    corpus rows = read_corpus("corpus/written/opinions.tsv");
    rows.texts.count = 8;
    ts_options options = options_with(settings);
    ts_model *model = try_training(&rows, &options, NULL, NULL);
    ck_assert_ptr_nonnull(model);
    size_t size;
    const void *bytes = ts_model_bytes(model, &size);
    ts_bytes copy = {0};
    ck_assert(ts_bytes_append(&copy, bytes, size));
    ts_model_free(model);
    free_corpus(&rows);
    return copy;
}

static void expect_refusal(const char *bytes, size_t size, const char *what, size_t where) {
    ts_error error;
    if (ts_model_from_buffer(bytes, size, &error) || error.status != TS_ERROR_MODEL)
        ck_abort_msg("%s at %zu was not refused", what, where);
}

START_TEST(refuses_every_truncation_and_flipped_bit) {
    ts_bytes file = small_model(FEATURES[_i]);
    for (size_t at = 0; at < file.count; at++) {
        expect_refusal(file.at, at, "a cut", at);
        for (int bit = 0; bit < 8; bit++) {
            if (at >= sizeof(ts_model_header) && bit != (int)(at % 8))
                continue;
            file.at[at] = (char)(file.at[at] ^ 1 << bit);
            expect_refusal(file.at, file.count, "a flipped bit", at);
            file.at[at] = (char)(file.at[at] ^ 1 << bit);
        }
    }
    free(file.at);
}

static void use(const ts_model *model) {
    ts_feature strongest[4];
    ts_model_strongest(model, 1, strongest, 4);
    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    const ts_explanation *why =
        classifier ? ts_explain(classifier, ts_text_of("the new phone is not great"), NULL) : NULL;
    if (why && !(why->prediction.value >= 0 && why->prediction.value <= 1))
        ck_abort_msg("a probability of %g", why->prediction.value);
    ts_classifier_free(classifier);
}

/* Overwrites a word near the start or end of the header or of a section, where sizes live. */
START_TEST(survives_hostile_values_under_a_valid_checksum) {
    static const uint32_t VALUES[] = {0,          1,          64,         4096,
                                      0x7fffffff, 0x7ff80000, 0xffffffc0, 0xffffffff};
    ts_bytes file = small_model(FEATURES[_i]);
    ts_model_header *header = (ts_model_header *)file.at, original = *header;
    uint64_t random = 5;
    size_t refused = 0, opened = 0;
    for (int round = 0; round < 4000; round++) {
        size_t section = ts_random_below(&random, TS_SECTION_COUNT + 3);
        size_t at = section < TS_SECTION_COUNT
                        ? original.sections[section].offset + 4 * ts_random_below(&random, 8)
                        : 4 * ts_random_below(&random, sizeof original / 4);
        uint32_t *word = (uint32_t *)(file.at + TS_MIN(at, file.count / 4 * 4 - 4)), before = *word;
        *word = VALUES[ts_random_below(&random, TS_COUNT_OF(VALUES))];
        ts_layout_seal(header, file.count);
        ts_model *model = ts_model_from_buffer(file.at, file.count, NULL);
        if (model)
            use(model);
        ++*(model ? &opened : &refused);
        ts_model_free(model);
        *word = before;
    }
    ck_assert(refused > 500 && opened > 500);
    free(file.at);
}

START_TEST(saving_and_loading_keep_bytes_and_settings) {
    char path[] = "/tmp/tweetsent-test-XXXXXX";
    close(mkstemp(path));
    ts_model *model = train_on("corpus/sample.tsv", "stem=english threshold=0.7 urls=false", NULL);
    ck_assert(ts_model_save(model, path, NULL));
    ts_model *loaded = ts_model_load(path, NULL);
    unlink(path);
    size_t size, loaded_size;
    const void *bytes = ts_model_bytes(model, &size),
               *loaded_bytes = ts_model_bytes(loaded, &loaded_size);
    ck_assert(size == loaded_size && memcmp(bytes, loaded_bytes, size) == 0);
    const ts_model_info *info = ts_model_describe(loaded);
    ck_assert_str_eq(info->options.stem, "english");
    ck_assert(info->options.threshold == 0.7 && !info->options.urls && info->options.penalty > 0);
    ck_assert(info->training_rows == 480 && info->validation_rows == 120);
    ts_model_free(model);
    ts_model_free(loaded);
}

void add_tests(TCase *tests) {
    add_table_test(tests, refuses_every_truncation_and_flipped_bit, FEATURES);
    add_table_test(tests, survives_hostile_values_under_a_valid_checksum, FEATURES);
    tcase_add_test(tests, saving_and_loading_keep_bytes_and_settings);
}
