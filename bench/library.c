/* Usage: library TWEETS ROWS BATCH [MODEL]
 * Classifies the first ROWS lines in batches through the C API, and prints the seconds it took. */
#include "support/array.h"
#include "support/clock.h"
#include "support/text.h"

#include <stdio.h>

static bool time_batches(const char *path, const ts_text *texts, size_t count, size_t batch,
                         ts_error *error) {
    ts_prediction *predictions = TS_NEW(ts_prediction, batch);
    double start = ts_seconds();
    ts_model *model = path ? ts_model_load(path, error) : ts_model_builtin(error);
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
    FILE *file = argc >= 4 ? fopen(argv[1], "r") : NULL;
    if (!file) {
        fputs("usage: library TWEETS ROWS BATCH [MODEL]\n", stderr);
        return 2;
    }
    ts_bytes content = {0};
    ssize_t size = getdelim(&content.at, &content.capacity, '\0', file);
    fclose(file);

    size_t rows = strtoul(argv[2], NULL, 10), batch = strtoul(argv[3], NULL, 10), count = 0;
    ts_text *texts = TS_NEW(ts_text, rows), rest = {content.at, (size_t)TS_MAX(size, 0)};
    while (texts && rest.length && count < rows)
        texts[count++] = ts_text_take(&rest, '\n');
    ts_error error = {.message = "out of memory"};
    bool ok = texts && time_batches(argv[4], texts, count, TS_MAX(batch, 1), &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    free(texts);
    free(content.at);
    return !ok;
}
