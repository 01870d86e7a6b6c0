/* From labelled rows to a validated model. */
#include "model/settings.h"
#include "support/error.h"
#include "train/checks.h"
#include "train/trials.h"
#include "validate/classes.h"

struct ts_trainer {
    ts_options options;
    ts_word_lists lists;
    ts_dataset dataset;
    ts_loader *loader; /* NULL once fitting has begun */
    bool has_validation_rows;
    size_t first_validation_row;
    ts_names corpora; /* owns the strings */
    ts_names base_corpora;
};

static bool append_names(ts_names *list, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!TS_PUSH(*list, names[i]))
            return false;
    return true;
}

/* A base's weights only mean something for tokens that were made its way. */
static bool adopt_base(ts_trainer *trainer, ts_error *error) {
    const ts_model *base = trainer->options.base;
    if (!base)
        return true;
    const ts_model_info *info = &base->info;
    ts_copy_token_settings(&trainer->options, &info->options);
    trainer->lists = base->lists;
    return (append_names(&trainer->base_corpora, info->corpora, info->corpus_count) &&
            append_names(&trainer->base_corpora, info->base_corpora, info->base_corpus_count)) ||
           ts_fail_memory(error);
}

ts_trainer *ts_trainer_new(const ts_options *options, ts_error *error) {
    ts_trainer *trainer = calloc(1, sizeof *trainer);
    if (!trainer) {
        ts_fail_memory(error);
        return NULL;
    }
    trainer->options = options ? *options : ts_options_default();
    trainer->lists = ts_default_word_lists();
    if (ts_check_training_options(&trainer->options, error) && adopt_base(trainer, error))
        trainer->loader =
            ts_loader_new(&trainer->dataset, &trainer->options, &trainer->lists, error);
    if (trainer->loader)
        return trainer;
    ts_trainer_free(trainer);
    return NULL;
}

void ts_trainer_free(ts_trainer *trainer) {
    if (!trainer)
        return;
    ts_loader_free(trainer->loader);
    ts_dataset_free(&trainer->dataset);
    for (size_t i = 0; i < trainer->corpora.count; i++)
        free((void *)trainer->corpora.at[i]);
    free((void *)trainer->corpora.at);
    free((void *)trainer->base_corpora.at);
    free(trainer);
}

static bool check_open(const ts_trainer *trainer, ts_error *error) {
    return trainer->loader ||
           ts_fail(error, TS_ERROR_ARGUMENT, "this trainer has made its model; make a new one");
}

bool ts_trainer_add(ts_trainer *trainer, const ts_text *texts, const double *targets, size_t count,
                    ts_error *error) {
    return check_open(trainer, error) &&
           ts_loader_add(trainer->loader, texts, targets, count, error);
}

void ts_trainer_begin_validation(ts_trainer *trainer) {
    if (!trainer->has_validation_rows)
        trainer->first_validation_row = ts_row_count(&trainer->dataset);
    trainer->has_validation_rows = true;
}

bool ts_trainer_name_corpus(ts_trainer *trainer, const char *name, ts_error *error) {
    char *copy = strdup(name);
    if (copy && TS_PUSH(trainer->corpora, copy))
        return true;
    free(copy);
    return ts_fail_memory(error);
}

/* Of two classes, makes the second the one that h(x) stands for. */
static bool order_classes(ts_dataset *dataset, const char *positive, ts_error *error) {
    const char **names = dataset->class_names;
    if (dataset->class_count != 2)
        return true;
    if (*positive && strcmp(positive, names[0]) != 0 && strcmp(positive, names[1]) != 0)
        return ts_fail(error, TS_ERROR_DATA,
                       "positive names \"%s\", but the classes are \"%s\" and \"%s\"", positive,
                       names[0], names[1]);
    bool first_is_positive = *positive
                                 ? !strcmp(names[0], positive)
                                 : !strcmp(names[0], "positive") || !strcmp(names[1], "negative");
    if (first_is_positive) {
        const char *first = names[0];
        names[0] = names[1];
        names[1] = first;
        for (size_t row = 0; row < ts_row_count(dataset); row++)
            dataset->targets.at[row] = 1 - dataset->targets.at[row];
    }
    return true;
}

static bool split_rows(ts_trainer *trainer, ts_split *rows, ts_error *error) {
    const ts_options *options = &trainer->options;
    ts_dataset *dataset = &trainer->dataset;
    bool wants_split = !trainer->has_validation_rows && options->split > 0;
    size_t training_rows =
        trainer->has_validation_rows ? trainer->first_validation_row : ts_row_count(dataset);
    if (!ts_split_at(dataset, training_rows, rows, error) ||
        !ts_check_corpus(dataset, *rows, trainer->has_validation_rows, options, error) ||
        !ts_find_copies(dataset, options->threads, error))
        return false;
    if (!wants_split)
        return true;

    ts_split all = *rows;
    bool ok = ts_split_rows(dataset, all.kept, (ts_fold){options->split, 1, 0, options->seed}, rows,
                            error) &&
              ts_check_split(dataset, *rows, error);
    ts_split_free(&all);
    return ok;
}

/* `asked` still has TS_AUTO where the user left the choice to the trainer. */
static bool make_report(ts_trainer *trainer, const ts_job *asked, ts_model *model, ts_split rows,
                        ts_report_store *store, ts_error *error) {
    const ts_options *options = &asked->info.options;
    ts_report *report = &store->report;
    ts_classify_options rule = ts_classify_options_default();
    rule.threads = options->threads;
    rule.binary =
        trainer->has_validation_rows && ts_implies_binary(&model->info, asked->dataset, rows.held);
    /* The curve's fits would choose from all classes, and so not lead up to this result. */
    bool wants_curve = options->learning_curve && rows.held.count > 0 && !rule.binary;
    ts_judge judge = {0};
    bool ok =
        ts_cross_validate(asked, (size_t)options->folds, &store->folds, error) &&
        (!wants_curve || (ts_trace_learning_curve(asked, rows.held, &store->curve, error) &&
                          (TS_PUSH(store->curve, (ts_trial){0}) || ts_fail_memory(error)))) &&
        (!rule.binary || ts_adopt_classes(&model->info, &rule, &trainer->dataset, &rows, error)) &&
        ts_judge_init(&judge, model, asked->dataset, &rule, error) &&
        ts_fill_report(store, &judge, rows, error);
    ts_judge_free(&judge);
    if (ok && wants_curve)
        store->curve.at[store->curve.count - 1] =
            ts_trial_of(&report->train, &report->validation, options->degree);
    return ok;
}

static ts_model *fit(ts_trainer *trainer, ts_split rows, bool wants_report, ts_report_store *store,
                     ts_error *error) {
    const ts_options *options = &trainer->options;
    const ts_dataset *dataset = &trainer->dataset;
    ts_watcher watcher = {options->progress, options->progress_context, pthread_self(), 0, false};
    ts_job asked = {dataset,
                    rows.kept,
                    .info = {.options = *options,
                             .class_count = dataset->class_count,
                             .class_names = dataset->class_names,
                             .corpus_count = trainer->corpora.count,
                             .corpora = trainer->corpora.at,
                             .base_corpus_count = trainer->base_corpora.count,
                             .base_corpora = trainer->base_corpora.at},
                    trainer->lists,
                    &watcher,
                    "training",
                    &store->costs};
    if (options->degree == TS_AUTO && !ts_choose_degree(&asked, &store->degrees, error))
        return NULL;
    ts_job job = asked;
    ts_model *model = ts_fit(&job, error);
    if (!model || (!wants_report && rows.held.count == 0))
        return model;

    if (!wants_report) { /* the model still records how it did */
        asked.info.options.folds = 0;
        asked.info.options.learning_curve = false;
        rows.kept.count = 0;
    }
    if (!make_report(trainer, &asked, model, rows, store, error)) {
        ts_model_free(model);
        return NULL;
    }
    const ts_metrics *held = &store->report.validation;
    if (held->rows > 0)
        ts_model_record_validation(model, held->rows,
                                   options->scores ? held->pearson : held->accuracy);
    return model;
}

ts_model *ts_trainer_fit(ts_trainer *trainer, const char *const *class_names, size_t name_count,
                         ts_report **report, ts_error *error) {
    if (report)
        *report = NULL;
    if (!check_open(trainer, error))
        return NULL;
    ts_loader_free(trainer->loader);
    trainer->loader = NULL;

    ts_dataset *dataset = &trainer->dataset;
    ts_report_store *store = calloc(1, sizeof *store);
    ts_split rows = {0};
    ts_model *model = NULL;
    if ((store || ts_fail_memory(error)) &&
        (trainer->options.scores ||
         ts_dataset_name_classes(dataset, class_names, name_count, error)) &&
        order_classes(dataset, trainer->options.positive, error) &&
        split_rows(trainer, &rows, error))
        model = fit(trainer, rows, report != NULL, store, error);
    ts_split_free(&rows);
    if (model && report)
        *report = &store->report;
    else
        ts_report_free((ts_report *)store);
    return model;
}
