#include "model/notes.h"

#include "model/layout.h"
#include "preprocess/dataset.h"
#include "support/error.h"
#include "support/text.h"

static bool write_notes(ts_bytes *out, const char *name, const char *const *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!ts_bytes_append(out, name, strlen(name) + 1) ||
            !ts_bytes_append(out, values[i], strlen(values[i]) + 1))
            return false;
    return true;
}

bool ts_notes_write(const ts_model_info *info, ts_bytes *out) {
    const ts_setting *setting;
    for (size_t i = 0; (setting = ts_setting_at(i)); i++) {
        char buffer[TS_MAX_NAME_BYTES + 1];
        const char *value = buffer;
        ts_options_get(&info->options, setting->name, buffer);
        bool leaves_no_trace = !strcmp(setting->name, "threads") || !strcmp(setting->name, "folds");
        if (!leaves_no_trace && !write_notes(out, setting->name, &value, 1))
            return false;
    }
    return write_notes(out, "class", info->class_names, info->class_count) &&
           write_notes(out, "corpus", info->corpora, info->corpus_count) &&
           write_notes(out, "base-corpus", info->base_corpora, info->base_corpus_count);
}

static bool read_note(ts_model *model, const char *name, const char *value, ts_error *error) {
    ts_names *list = !strcmp(name, "class")         ? &model->class_names
                     : !strcmp(name, "corpus")      ? &model->corpora
                     : !strcmp(name, "base-corpus") ? &model->base_corpora
                                                    : NULL;
    if (list == &model->class_names && !ts_is_class_name(value))
        return ts_fail_damaged(error, "a class name is invalid");
    if (list)
        return TS_PUSH(*list, value) || ts_fail_memory(error);
    return ts_options_set(&model->info.options, name, value, NULL) ||
           ts_fail_damaged(error, "a setting is invalid");
}

bool ts_notes_read(ts_text notes, ts_model *model, ts_error *error) {
    ts_model_info *info = &model->info;
    info->options = ts_options_default();
    if (notes.length == 0 || notes.data[notes.length - 1] != '\0')
        return ts_fail_damaged(error, "its settings are cut off");
    while (notes.length) {
        const char *name = ts_text_take(&notes, '\0').data;
        if (!read_note(model, name, ts_text_take(&notes, '\0').data, error))
            return false;
    }
    info->class_names = model->class_names.at;
    info->class_count = model->class_names.count;
    info->corpora = model->corpora.at;
    info->corpus_count = model->corpora.count;
    info->base_corpora = model->base_corpora.at;
    info->base_corpus_count = model->base_corpora.count;

    bool classes_fit = info->options.scores
                           ? info->class_count == 0
                           : info->class_count >= 2 && info->class_count <= TS_MAX_CLASSES;
    return classes_fit || ts_fail_damaged(error, "it has a wrong number of classes");
}
