/* Usage: classifying TWEETS BATCH MODEL
 * Classifies the lines in batches through the C API, and prints the seconds it took. */
#include "lines.h"
#include "support/clock.h"

static bool time_batches(const char *path, const ts_text *texts, size_t count, size_t batch,
                         ts_error *error) {
    ts_prediction *predictions = TS_NEW(ts_prediction, batch);
    double start = ts_seconds();
    ts_model *model = ts_model_load(path, error);
    ts_classifier *classifier = model ? ts_classifier_new(model, NULL, error) : NULL;
    bool ok = predictions && classifier;
    for (size_t first = 0; ok && first < count; first += batch)
        ok = ts_classify(classifier, texts + first, TS_MIN(batch, count - first), predictions, NULL,
                         error);
    printf("%f\n", ts_seconds() - start);
    ts_classifier_free(classifier);
    ts_model_free(model);
    free(predictions);
    return ok;
}

int main(int argc, char **argv) {
    lines file = {0};
    if (argc != 4 || !read_lines(argv[1], &file)) {
        fputs("usage: classifying TWEETS BATCH MODEL\n", stderr);
        return 2;
    }
    size_t batch = strtoul(argv[2], NULL, 10);
    ts_error error = {.message = "out of memory"};
    bool ok = time_batches(argv[3], file.texts.at, file.texts.count, TS_MAX(batch, 1), &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free_lines(&file);
    return !ok;
}
