/* Usage: training CORPUS [report]
 * Trains on a positive/negative corpus through the C API, and prints the seconds it took. */
#include "lines.h"
#include "support/clock.h"

static bool time_training(const ts_text *texts, const double *targets, size_t count,
                          bool wants_report, ts_error *error) {
    static const char *const CLASSES[] = {"negative", "positive"};
    ts_options options = ts_options_default();
    options.split = 0;
    ts_report *report = NULL;
    double start = ts_seconds();
    ts_trainer *trainer = ts_trainer_new(&options, error);
    ts_model *model =
        trainer && ts_trainer_add(trainer, texts, targets, count, error)
            ? ts_trainer_fit(trainer, CLASSES, 2, wants_report ? &report : NULL, error)
            : NULL;
    printf("%f\n", ts_seconds() - start);
    bool ok = model != NULL;
    ts_report_free(report);
    ts_model_free(model);
    ts_trainer_free(trainer);
    return ok;
}

int main(int argc, char **argv) {
    lines file = {0};
    if (argc < 2 || !read_lines(argv[1], &file)) {
        fputs("usage: training CORPUS [report]\n", stderr);
        return 2;
    }
    ts_text *texts = file.texts.at;
    double *targets = TS_NEW(double, file.texts.count);
    for (size_t i = 0; targets && i < file.texts.count; i++)
        targets[i] = ts_text_is(ts_text_take(&texts[i], '\t'), "positive");
    ts_error error = {.message = "out of memory"};
    bool ok = targets && time_training(texts, targets, file.texts.count, argc > 2, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(targets);
    free_lines(&file);
    return !ok;
}
