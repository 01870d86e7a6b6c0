/* Any bytes under a valid size and checksum are refused, or make a model that is safe to use. */
#include "model/layout.h"
#include "support/text.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char TWEET[] = "@ann the new phone is not great, unbelievably :( 😂";

static void use_as_base(const ts_model *base) {
    ts_options options = ts_options_default();
    options.base = base;
    options.split = 0;
    options.threads = options.iterations = 1;
    options.ratings = false;
    ts_text texts[] = {ts_text_of(TWEET), ts_text_of("a great phone")};
    ts_trainer *trainer = ts_trainer_new(&options, NULL);
    if (trainer && ts_trainer_add(trainer, texts, (double[]){0, 1}, 2, NULL))
        ts_model_free(ts_trainer_fit(trainer, (const char *[]){"a", "b"}, 2, NULL, NULL));
    ts_trainer_free(trainer);
}

static void use(const ts_model *model) {
    ts_feature strongest[4];
    ts_model_strongest(model, 1, strongest, TS_COUNT_OF(strongest));
    ts_classifier *classifier = ts_classifier_new(model, NULL, NULL);
    ts_text text = ts_text_of(TWEET);
    ts_prediction prediction;
    if (classifier && ts_classify(classifier, &text, 1, &prediction, NULL, NULL) &&
        (!isfinite(prediction.value) || !ts_explain(classifier, text, NULL)))
        abort();
    ts_classifier_free(classifier);
    use_as_base(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ts_model_header *header = size >= sizeof *header ? malloc(size) : NULL;
    if (header) {
        memcpy(header, data, size);
        header->size = size;
        ts_layout_seal(header, size);
    }
    ts_model *model = ts_model_from_buffer(header ? (const void *)header : data, size, NULL);
    if (model)
        use(model);
    ts_model_free(model);
    free(header);
    return 0;
}
