/* Opens a model's bytes, trusting none of them. */
#include "model/model.h"

#include "model/layout.h"
#include "model/logistic.h"
#include "model/notes.h"
#include "model/settings.h"
#include "support/error.h"
#include "support/memory.h"

#include <math.h>
#include <sys/mman.h>

/* Within these bounds no score can overflow, even at the highest degree. */
static const double LARGEST_NUMBER = 1e30, SMALLEST_SPREAD = 1e-9;

/* NULL unless the section holds exactly `count` ordinary numbers. */
static const double *read_numbers(ts_text section, size_t count) {
    const double *numbers = (const double *)section.data;
    if (section.length != count * sizeof *numbers)
        return NULL;
    for (size_t i = 0; i < count; i++)
        if (!(fabs(numbers[i]) <= LARGEST_NUMBER))
            return NULL;
    return numbers;
}

static bool open_weight_table(ts_weight_table *table, ts_text section, size_t output_count) {
    for (unsigned bits = TS_FEWEST_TABLE_BITS; bits <= TS_MOST_TABLE_BITS; bits++)
        if (section.length == output_count << bits)
            *table = (ts_weight_table){(const int8_t *)section.data, bits};
    return table->codes || section.length == 0;
}

static bool open_ngram_sections(ts_model *model, const ts_text *sections) {
    size_t width = model->output_count = ts_output_count(model->info.class_count);
    const double *numbers = read_numbers(sections[TS_SECTION_NUMBERS], 3 + width);
    if (!numbers)
        return false;
    model->unit = numbers[0];
    if (model->info.class_count == 0) {
        model->info.lowest_score = numbers[1];
        model->info.highest_score = numbers[2];
    }
    model->bias = numbers + 3;
    return ts_dictionary_open(&model->tokens, sections[TS_SECTION_TOKENS], width) &&
           ts_dictionary_open(&model->ratings, sections[TS_SECTION_RATINGS], width) &&
           ts_dictionary_open(&model->phrases, sections[TS_SECTION_PHRASES], width) &&
           open_weight_table(&model->subwords, sections[TS_SECTION_SUBWORDS], width) &&
           open_weight_table(&model->ngrams, sections[TS_SECTION_NGRAMS], width) &&
           (model->ngrams.codes ? model->info.options.ngrams > 1 : model->info.options.ngrams == 1);
}

static bool open_frequency_sections(ts_model *model, const ts_text *sections) {
    ts_model_info *info = &model->info;
    info->sum_count = TS_MAX(2, info->class_count);
    if (info->options.degree == TS_AUTO ||
        !ts_polynomial_init(&model->polynomial, info->sum_count, info->options.degree))
        return false;
    info->term_count = model->polynomial.count;
    model->centre = read_numbers(sections[TS_SECTION_NUMBERS],
                                 2 * info->sum_count + info->score_count * info->term_count);
    if (!model->centre)
        return false;
    model->spread = model->centre + info->sum_count;
    info->theta = model->spread + info->sum_count;
    for (size_t i = 0; i < info->sum_count; i++)
        if (model->spread[i] < SMALLEST_SPREAD)
            return false;
    return ts_dictionary_open(&model->tokens, sections[TS_SECTION_TOKENS], 2 * info->sum_count) &&
           ts_dictionary_open(&model->phrases, (ts_text){0}, 0);
}

static bool name_terms(ts_model *model) {
    ts_model_info *info = &model->info;
    const char *two[] = {info->class_count ? info->class_names[1] : "positive",
                         info->class_count ? info->class_names[0] : "negative"};
    for (size_t term = 0; term < info->term_count; term++)
        if (!ts_polynomial_name(&model->polynomial, term,
                                info->class_count > 2 ? info->class_names : two,
                                &model->term_name_text))
            return false;
    const char *name = model->term_name_text.at;
    for (size_t term = 0; term < info->term_count; term++, name += strlen(name) + 1)
        if (!TS_PUSH(model->term_names, name))
            return false;
    info->term_names = model->term_names.at;
    return true;
}

static bool open_sections(ts_model *model, ts_error *error) {
    ts_text sections[TS_SECTION_COUNT];
    if (!ts_layout_read(model->bytes, sections, error) ||
        !ts_notes_read(sections[TS_SECTION_NOTES], model, error))
        return false;
    const ts_model_header *header = (const ts_model_header *)model->bytes.data;
    ts_model_info *info = &model->info;
    info->format_version = header->version;
    info->training_rows = header->training_rows;
    info->validation_rows = header->validation_rows;
    info->validation_result = header->validation_result;
    info->lowest_score = -INFINITY;
    info->highest_score = INFINITY;
    info->score_count = ts_score_count(info->class_count);
    model->lists = (ts_word_lists){sections[TS_SECTION_STOP_WORDS], sections[TS_SECTION_NEGATIONS],
                                   sections[TS_SECTION_CONTRASTS]};

    bool is_ngram = info->options.features == TS_FEATURES_NGRAM;
    if (!(is_ngram ? open_ngram_sections : open_frequency_sections)(model, sections))
        return ts_fail_damaged(error, "its weights do not fit its settings");
    info->token_count = model->tokens.entry_count;
    return name_terms(model) || ts_fail_memory(error);
}

static void release(ts_text bytes, ts_storage storage) {
    if (storage == TS_STORED_IN_TABLE)
        ts_table_free((void *)bytes.data);
    else if (storage == TS_STORED_IN_MAPPING)
        munmap((void *)bytes.data, bytes.length);
}

ts_model *ts_model_open(ts_text bytes, ts_storage storage, ts_error *error) {
    ts_model *model = calloc(1, sizeof *model);
    if (!model) {
        release(bytes, storage);
        ts_fail_memory(error);
        return NULL;
    }
    model->bytes = bytes;
    model->storage = storage;
    if (open_sections(model, error))
        return model;
    ts_model_free(model);
    return NULL;
}

const ts_model_info *ts_model_describe(const ts_model *model) {
    return &model->info;
}

const void *ts_model_bytes(const ts_model *model, size_t *size) {
    *size = model->bytes.length;
    return model->bytes.data;
}

void ts_model_free(ts_model *model) {
    if (!model)
        return;
    release(model->bytes, model->storage);
    free((void *)model->class_names.at);
    free((void *)model->corpora.at);
    free((void *)model->base_corpora.at);
    free((void *)model->term_names.at);
    free(model->term_name_text.at);
    free(model);
}
