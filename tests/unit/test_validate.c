#include "fixtures.h"
#include "suite.h"

#include "validate/metrics.h"
#include "validate/split.h"

#include <math.h>
#include <stdio.h>

START_TEST(four_right_of_five_is_eighty_percent) {
    double targets[] = {0, 1, 1, 1, 1};
    uint32_t rows[] = {0, 1, 2, 3, 4};
    ts_outcome outcomes[] = {{0.7, 1, 0}, {0.8, 2, 1}, {0.5, 3, 1}, {0.7, 4, 0}, {0.95, 5, 1}};
    ts_dataset dataset = {.targets = {targets, 5, 5}, .class_count = 2};
    ts_metrics metrics;
    ts_measure(&dataset, (ts_rows){rows, 5}, outcomes, &metrics);
    ck_assert_double_eq(metrics.accuracy, 0.8);
    ck_assert_double_eq(metrics.error, 0.2);
    ck_assert_double_eq(metrics.loss, 3);
    ck_assert_uint_eq(metrics.confusion[1][0], 1);
    ck_assert_double_eq_tol(metrics.macro_f1, (2.0 / 3 + 6.0 / 7) / 2, 1e-12);
    ck_assert_double_eq_tol(metrics.accuracy_low, 0.375535, 1e-6);
    ck_assert_double_eq_tol(metrics.accuracy_high, 0.963776, 1e-6);
    ck_assert_double_eq_tol(metrics.calibration_error, (0.5 + 0.4 + 0.2 + 0.05) / 5, 1e-12);

    double auc; /* the negative row is below three positive ones and ties with one */
    ck_assert(ts_measure_auc(&dataset, (ts_rows){rows, 5}, outcomes, &auc));
    ck_assert_double_eq(auc, 3.5 / 4);
}

/* 700 rows of class 0, then 300 of class 1. Of each ten, three are one text typed three ways. */
static ts_dataset sorted_dataset(void) {
    static const char *const COPIES[] = {"tweet %d", "TWEET  %d", "RT @ann: tweet %d"};
    ts_dataset dataset = {0};
    ts_options options = ts_options_default();
    ts_word_lists lists = ts_default_word_lists();
    ts_loader *loader = ts_loader_new(&dataset, &options, &lists, NULL);
    for (int row = 0; row < 1000; row++) {
        char text[32];
        snprintf(text, sizeof text, COPIES[row % 10 < 3 ? row % 10 : 0],
                 row % 10 < 3 ? row / 10 * 10 : row);
        ts_text tweet = ts_text_of(text);
        ck_assert(ts_loader_add(loader, &tweet, &(double){row >= 700}, 1, NULL));
    }
    ts_loader_free(loader);
    ck_assert(ts_dataset_name_classes(&dataset, SENTIMENTS, 2, NULL));
    ck_assert(ts_find_copies(&dataset, 1, NULL));
    return dataset;
}

/* Adds 1 to `held` for each row that the fold holds out. */
static void mark_held(const ts_dataset *dataset, ts_fold fold, int *held) {
    ts_split all, split;
    ck_assert(ts_split_at(dataset, 1000, &all, NULL));
    ck_assert(ts_split_rows(dataset, all.kept, fold, &split, NULL));
    ck_assert_uint_eq(split.kept.count + split.held.count, 1000);
    for (size_t i = 0; i < split.held.count; i++)
        held[split.held.at[i]]++;
    ts_split_free(&all);
    ts_split_free(&split);
}

static const double SHARES[] = {0.2, 0.3, 0.9};

START_TEST(a_split_is_stratified_seeded_and_keeps_copies_together) {
    ts_dataset dataset = sorted_dataset();
    int held[1000] = {0}, again[1000] = {0}, other[1000] = {0}, by_class[2] = {0};
    mark_held(&dataset, (ts_fold){SHARES[_i], 1, 0, 1}, held);
    mark_held(&dataset, (ts_fold){SHARES[_i], 1, 0, 1}, again);
    mark_held(&dataset, (ts_fold){SHARES[_i], 1, 0, 2}, other);
    ck_assert(memcmp(held, again, sizeof held) == 0 && memcmp(held, other, sizeof held) != 0);
    for (int row = 0; row < 1000; row++) {
        by_class[row >= 700] += held[row];
        ck_assert(row % 10 >= 3 || held[row] == held[row / 10 * 10]);
    }
    ck_assert_int_eq(by_class[0], lround(700 * SHARES[_i]));
    ck_assert_int_eq(by_class[1], lround(300 * SHARES[_i]));
    ts_dataset_free(&dataset);
}

START_TEST(folds_hold_out_every_row_once) {
    ts_dataset dataset = sorted_dataset();
    int held[1000] = {0};
    for (size_t index = 0; index < 7; index++)
        mark_held(&dataset, (ts_fold){1.0 / 7, 7, index, 1}, held);
    for (int row = 0; row < 1000; row++)
        ck_assert_int_eq(held[row], 1);
    ts_dataset_free(&dataset);
}

static ts_report *validate(const ts_model *model, const corpus *rows, bool binary,
                           ts_error *error) {
    ts_classify_options options = ts_classify_options_default();
    options.binary = binary;
    ts_validator *validator = ts_validator_new(model, &options, error);
    ck_assert(
        ts_validator_add(validator, rows->texts.at, rows->targets.at, rows->texts.count, error));
    ts_report *report = ts_validator_report(validator, SENTIMENTS, 3, error);
    ts_validator_free(validator);
    return report;
}

static const char *const FEATURES[] = {"", "features=frequency",
                                       "features=frequency sums=log degree=2"};

START_TEST(accuracy_equals_a_count_of_the_classifiers_answers) {
    ts_model *model = train_on("corpus/written/opinions.tsv", FEATURES[_i], NULL);
    corpus rows = read_corpus("corpus/written/negation.tsv");
    ts_report *report = validate(model, &rows, false, NULL);
    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    size_t wrong = 0;
    for (size_t i = 0; i < rows.texts.count; i++) {
        ts_prediction answer;
        ck_assert(ts_classify(classifier, &rows.texts.at[i], 1, &answer, NULL, NULL));
        wrong += strcmp(ts_model_describe(model)->class_names[answer.label],
                        SENTIMENTS[(size_t)rows.targets.at[i]]) != 0;
    }
    ck_assert_double_eq(report->validation.error, (double)wrong / (double)rows.texts.count);
    ck_assert_uint_eq(report->mistake_count, wrong);
    for (size_t i = 1; i < wrong; i++)
        ck_assert_double_ge(report->mistakes[i - 1].confidence, report->mistakes[i].confidence);
    ts_classifier_free(classifier);
    ts_report_free(report);
    free_corpus(&rows);
    ts_model_free(model);
}

START_TEST(neutral_is_left_out_only_when_asked_or_absent) {
    ts_model *two = train_on("corpus/sample.tsv", "", NULL), *three = ts_model_builtin(NULL);
    corpus mixed = read_corpus("corpus/written/opinions.tsv"),
           polar = read_corpus("corpus/sample.tsv");
    ts_error error;
    ck_assert_ptr_null(validate(two, &mixed, false, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "no class \"neutral\""));

    ts_report *skipping = validate(two, &mixed, true, NULL),
              *implied = validate(three, &polar, false, NULL);
    ck_assert_uint_eq(skipping->neutral_rows_skipped, 200);
    ck_assert_uint_eq(skipping->validation.rows, mixed.texts.count - 200);
    ck_assert(implied->classes_left_out && implied->class_count == 2);
    ck_assert_str_eq(implied->class_names[1], "positive");
    ck_assert_double_gt(implied->validation.accuracy, 0.85);
    ts_report_free(skipping);
    ts_report_free(implied);
    free_corpus(&mixed);
    free_corpus(&polar);
    ts_model_free(two);
    ts_model_free(three);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, four_right_of_five_is_eighty_percent);
    add_table_test(tests, a_split_is_stratified_seeded_and_keeps_copies_together, SHARES);
    tcase_add_test(tests, folds_hold_out_every_row_once);
    add_table_test(tests, accuracy_equals_a_count_of_the_classifiers_answers, FEATURES);
    tcase_add_test(tests, neutral_is_left_out_only_when_asked_or_absent);
}
