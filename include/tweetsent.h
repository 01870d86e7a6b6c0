/* tweetsent: tweet sentiment by logistic regression.
 *
 * Ownership  What a ts_*_new, ts_model_load, ts_model_from_buffer, ts_model_builtin, ts_trainer_fit
 *            or ts_validator_report call returns is yours; release it with its ts_*_free, which
 *            accepts NULL. Every const pointer that you get belongs to the object it came from.
 *            The library keeps no pointer to your texts, names or option structs.
 * Threads    A model never changes, so any number of threads may share it; it must outlive the
 *            objects made from it. Every other object serves one thread at a time.
 * Errors     A call that fails returns false or NULL and fills in its ts_error, which may be NULL.
 *            The library never prints or exits.
 * Text       UTF-8. A byte that is not valid UTF-8 separates tokens, like a space.
 */
#ifndef TS_TWEETSENT_H
#define TS_TWEETSENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TS_API __attribute__((visibility("default")))

#define TS_VERSION "0.1.0"

enum {
    TS_MAX_TEXT_BYTES = 1 << 20,
    TS_MAX_CLASSES = 64,
    TS_MAX_NAME_BYTES = 127,     /* of a class name */
    TS_MAX_VOCABULARY = 1 << 24, /* distinct tokens in a corpus */
    TS_MAX_ROWS = 1 << 28,
    TS_MAX_THREADS = 256,
    TS_MAX_DEGREE = 6,
    TS_MAX_FOLDS = 100
};

/* Need not end in NUL, and may hold one. `data` may be NULL when `length` is 0. */
typedef struct {
    const char *data;
    size_t length;
} ts_text;

TS_API const char *ts_version(void);

/* ---- Errors ---- */

typedef enum {
    TS_OK,
    TS_ERROR_ARGUMENT, /* a wrong call or setting */
    TS_ERROR_DATA,     /* rows that cannot be read, trained on or validated */
    TS_ERROR_LIMIT,    /* input past one of the TS_MAX limits */
    TS_ERROR_MODEL,    /* a damaged, foreign or newer model */
    TS_ERROR_SYSTEM,   /* see system_errno */
    TS_ERROR_MEMORY,
    TS_ERROR_CANCELLED
} ts_status;

typedef struct {
    ts_status status;
    int system_errno;
    char message[1024]; /* "what is wrong; what to do" */
} ts_error;

/* ---- Settings ---- */

typedef struct ts_model ts_model;

enum { TS_FEATURES_NGRAM, TS_FEATURES_FREQUENCY };
enum { TS_SOLVER_AUTO, TS_SOLVER_LBFGS, TS_SOLVER_ADAGRAD, TS_SOLVER_DESCENT };
enum { TS_SUMS_RAW, TS_SUMS_LOG };
enum { TS_AUTO = -1 }; /* in a numeric setting: the trainer chooses */

/* Runs on the calling thread, several times a second, with the share of `stage` that is done.
 * Return false to stop the work with TS_ERROR_CANCELLED. */
typedef bool (*ts_progress)(void *context, const char *stage, double done);

/* Start from ts_options_default(). ts_setting_at() describes each field down to `threads`. */
typedef struct {
    int features;
    double split;
    int seed;
    int folds;
    bool balanced;
    bool scores;
    char positive[TS_MAX_NAME_BYTES + 1];
    double threshold;

    int degree;
    int sums;
    int ngrams;
    int table_bits;
    bool subwords;
    bool ratings;

    int solver;
    double penalty;
    double learning_rate;
    int iterations;

    bool handles;
    bool urls;
    bool cashtags;
    bool retweet_marks;
    bool punctuation;
    bool split_hashtags;
    bool merge_emoticons;
    bool negation;
    bool stop_words;
    char stem[TS_MAX_NAME_BYTES + 1];

    int threads;

    const ts_model *base; /* start from this model, which must outlive the trainer; or NULL */
    bool learning_curve;  /* also fit on parts of the rows, for ts_report.curve */
    ts_progress progress; /* or NULL */
    void *progress_context;
} ts_options;

typedef struct {
    const char *name;          /* the long option and the config key, such as "learning-rate" */
    const char *argument;      /* such as "N" or "ngram|frequency"; NULL for a true/false switch */
    const char *default_value; /* as ts_options_set() takes it */
    const char *help;
} ts_setting;

TS_API ts_options ts_options_default(void);
/* NULL after the last one. */
TS_API const ts_setting *ts_setting_at(size_t index);
/* Numbers are read and written with a decimal point in every locale. */
TS_API bool ts_options_set(ts_options *options, const char *name, const char *value,
                           ts_error *error);
/* `value` has room for TS_MAX_NAME_BYTES + 1. False for an unknown name. */
TS_API bool ts_options_get(const ts_options *options, const char *name, char *value);

/* ---- Models ---- */

typedef struct {
    ts_options options; /* as trained, with what the trainer chose in place of TS_AUTO */
    unsigned format_version;
    size_t class_count;             /* 0 for a model of scores */
    const char *const *class_names; /* in byte order; but of two, the positive one is second */
    size_t corpus_count;
    const char *const *corpora;
    size_t base_corpus_count; /* what its base, and that one's bases, learned from */
    const char *const *base_corpora;
    size_t training_rows;
    size_t validation_rows;
    double validation_result; /* accuracy, or Pearson r for scores; NaN without validation rows */
    size_t token_count;
    /* An n-gram model of scores holds its answers within these; else they are infinite. */
    double lowest_score, highest_score;

    /* A model computes score_count scores: one for two classes or for scores, else one a class. */
    size_t score_count;
    /* Frequency features only, else 0 and NULL. x = [1, sums..., polynomial terms...], and theta
     * holds term_count values for each score. With two sums, the positive one comes first. */
    size_t sum_count;
    size_t term_count;
    const char *const *term_names; /* "bias", "positive", "negative", "positive^2"... */
    const double *theta;
} ts_model_info;

/* Maps the file: replace it by renaming, as ts_model_save() does, never by writing into it. */
TS_API ts_model *ts_model_load(const char *path, ts_error *error);
/* Copies the bytes. */
TS_API ts_model *ts_model_from_buffer(const void *bytes, size_t size, ts_error *error);
/* English; negative, neutral or positive. */
TS_API ts_model *ts_model_builtin(ts_error *error);
/* Whatever fails, `path` holds either its old content or the whole model. */
TS_API bool ts_model_save(const ts_model *model, const char *path, ts_error *error);
TS_API const void *ts_model_bytes(const ts_model *model, size_t *size);
TS_API const ts_model_info *ts_model_describe(const ts_model *model);
TS_API void ts_model_free(ts_model *model);

typedef struct {
    ts_text text; /* a token, or several with spaces between them */
    bool negated; /* the token as it counts after a negation */
    double weight;
} ts_feature;

/* Fills in up to `capacity` common words and phrases that push hardest toward a class, strongest
 * first, and returns how many. For a model of scores, class 0 means low and class 1 high. */
TS_API size_t ts_model_strongest(const ts_model *model, size_t class_index, ts_feature *features,
                                 size_t capacity);

/* ---- Classifying ---- */

typedef struct {
    double threshold; /* of two classes, choose the second when h >= this; TS_AUTO: the model's */
    double min_confidence; /* TS_UNCERTAIN when the chosen class is less likely than this */
    bool binary;           /* choose between positive and negative only, renormalised */
    int threads;           /* for large batches; TS_AUTO: every available core */
} ts_classify_options;

enum { TS_NO_TEXT = -1, TS_UNCERTAIN = -2 };

typedef struct {
    int label;    /* an index into class_names; TS_NO_TEXT for a blank text; 0 for a score */
    double value; /* the probability of the chosen class, or the score; NaN for a blank text */
} ts_prediction;

typedef struct ts_classifier ts_classifier;

TS_API ts_classify_options ts_classify_options_default(void);
/* `options` may be NULL. Keep a classifier: it gets faster as it sees words again. */
TS_API ts_classifier *ts_classifier_new(const ts_model *model, const ts_classify_options *options,
                                        ts_error *error);
TS_API void ts_classifier_free(ts_classifier *classifier);

/* Classifies one text or many. `probabilities` is NULL or has room for count * class_count. */
TS_API bool ts_classify(ts_classifier *classifier, const ts_text *texts, size_t count,
                        ts_prediction *predictions, double *probabilities, ts_error *error);

/* The tokens that the model sees, joined by spaces, with TS_NEGATED_MARK after negated ones.
 * They last until the classifier's next call. */
#define TS_NEGATED_MARK "_NEG"
TS_API bool ts_tokenize(ts_classifier *classifier, ts_text text, ts_text *tokens, ts_error *error);

typedef struct {
    ts_text text;
    bool negated;
    /* score_count values; a phrase's weight is shared evenly among its tokens.
     * NULL when a degree above 1 makes a token's push depend on the others. */
    const double *pushes;
    const double *counts; /* frequency features: sum_count counts, in the order of x; else NULL */
} ts_token_explanation;

typedef struct {
    size_t token_count;
    const ts_token_explanation *tokens;
    const double *bias;          /* score_count values */
    const double *scores;        /* score_count values: the bias plus all pushes, or x . theta */
    const double *x;             /* frequency features: term_count values; else NULL */
    const double *probabilities; /* class_count values */
    ts_prediction prediction;
} ts_explanation;

/* The result lasts until the classifier's next call. */
TS_API const ts_explanation *ts_explain(ts_classifier *classifier, ts_text text, ts_error *error);

/* ---- Reports ---- */

enum { TS_CALIBRATION_BINS = 10, TS_MAX_GIVEAWAYS = 2 };

typedef struct {
    size_t rows;
    double precision, recall, f1;
} ts_class_metrics;

typedef struct {
    size_t rows;       /* whose chosen class had a probability in this tenth of the range */
    double confidence; /* the mean of those probabilities */
    double accuracy;
} ts_calibration_bin;

/* What does not apply is NaN. A model of scores has rows, loss and pearson only. */
typedef struct {
    size_t rows;
    double loss; /* mean logistic loss, or sum((prediction - y)^2) / 2m; without the penalty */
    double accuracy, error;
    double accuracy_low, accuracy_high; /* 95% Wilson interval */
    double baseline;                    /* accuracy of always answering the commonest class */
    double macro_precision, macro_recall, macro_f1; /* over classes that occur or are predicted */
    double auc;                                     /* two classes, validation rows */
    double calibration_error;
    double pearson;
    ts_class_metrics classes[TS_MAX_CLASSES];
    size_t confusion[TS_MAX_CLASSES][TS_MAX_CLASSES]; /* [actual][predicted] */
    ts_calibration_bin calibration[TS_CALIBRATION_BINS];
} ts_metrics;

typedef struct {
    size_t row;        /* counted from 0 over all rows in the order they were added */
    double actual;     /* an index into the report's class_names, or the score */
    double predicted;  /* likewise */
    double confidence; /* the probability of the predicted class; for scores, the error's size */
} ts_mistake;

/* One fit among several: a fold, a polynomial degree or a point on the learning curve. */
typedef struct {
    size_t training_rows;
    int degree;
    double training_loss, training_error;
    double loss, error, macro_f1, pearson; /* on the rows that this fit left out */
} ts_trial;

typedef struct {
    double mean, deviation;
} ts_spread;

typedef struct {
    double positive_sum, negative_sum;
    bool positive;
} ts_point;

typedef struct {
    size_t class_count; /* 0 for scores; 2 when a model's other classes were left out */
    const char *const *class_names;
    double threshold;      /* NaN unless there are two classes */
    ts_metrics train;      /* no rows in a validator's report */
    ts_metrics validation; /* no rows when nothing was held out */

    bool classes_left_out; /* the model chose between positive and negative only */
    size_t neutral_rows_skipped;
    size_t duplicate_rows;   /* rows whose tokens repeat an earlier row's */
    size_t conflicting_rows; /* those of them with another label than that row */
    size_t overlapping_rows; /* validation rows whose tokens also occur as a training row */
    bool overfitted;
    size_t giveaway_count; /* tokens that all but decide the training labels */
    const char *giveaways[TS_MAX_GIVEAWAYS];
    double giveaway_accuracy; /* of a rule that looks at those tokens alone */

    size_t mistake_count; /* among the validation rows, most confident first */
    const ts_mistake *mistakes;

    size_t fold_count;
    const ts_trial *folds;
    ts_spread fold_accuracy, fold_macro_f1, fold_loss, fold_pearson;
    size_t degree_count; /* the table behind an automatic degree */
    const ts_trial *degrees;
    size_t curve_count;
    const ts_trial *curve;
    size_t step_count; /* the cost after each iteration, or each fiftieth of a pass of AdaGrad */
    const double *costs;
    size_t point_count; /* a sample of training rows, for frequency features with two sums */
    const ts_point *points;
} ts_report;

TS_API void ts_report_free(ts_report *report);

/* ---- Training and validating ----
 *
 * Rows go in as texts with targets. A target is a score, or a class number of your choosing below
 * TS_MAX_CLASSES. The last call names the numbers; numbers with the same name are one class.
 * After a failed call, free the object. */

typedef struct ts_trainer ts_trainer;

TS_API ts_trainer *ts_trainer_new(const ts_options *options, ts_error *error);
TS_API void ts_trainer_free(ts_trainer *trainer);
/* Batches of some thousands of rows use all threads. */
TS_API bool ts_trainer_add(ts_trainer *trainer, const ts_text *texts, const double *targets,
                           size_t count, ts_error *error);
/* Rows added from now on are the validation rows, in place of a split. */
TS_API void ts_trainer_begin_validation(ts_trainer *trainer);
/* Records in the model where its rows came from. */
TS_API bool ts_trainer_name_corpus(ts_trainer *trainer, const char *name, ts_error *error);
/* Call it once. `report` may be NULL, which skips the work that only a report needs. */
TS_API ts_model *ts_trainer_fit(ts_trainer *trainer, const char *const *class_names,
                                size_t name_count, ts_report **report, ts_error *error);

typedef struct ts_validator ts_validator;

/* `options` may be NULL; min_confidence has no effect. */
TS_API ts_validator *ts_validator_new(const ts_model *model, const ts_classify_options *options,
                                      ts_error *error);
TS_API void ts_validator_free(ts_validator *validator);
TS_API bool ts_validator_add(ts_validator *validator, const ts_text *texts, const double *targets,
                             size_t count, ts_error *error);
/* Call it once. A class that the model lacks is an error, except "neutral" under `binary`.
 * Rows that are all positive or negative imply `binary`. */
TS_API ts_report *ts_validator_report(ts_validator *validator, const char *const *class_names,
                                      size_t name_count, ts_error *error);

#ifdef __cplusplus
}
#endif

#endif
