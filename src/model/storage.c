/* Where a model's bytes come from and go to: a file, a buffer or a trainer's draft. */
#include "model/layout.h"
#include "model/notes.h"
#include "support/atomic_file.h"
#include "support/error.h"
#include "support/memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool map_file(int descriptor, const char *path, ts_text *bytes, ts_error *error) {
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0)
        return ts_fail_system(error, "%s: cannot read the model", path);
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return ts_fail(error, TS_ERROR_MODEL,
                       "%s: not a tweetsent model, but %s; make one with tweetsent train -o", path,
                       S_ISDIR(status.st_mode)   ? "a folder"
                       : S_ISREG(status.st_mode) ? "an empty file"
                                                 : "a pipe or device");
    bytes->length = (size_t)status.st_size;
    bytes->data = mmap(NULL, bytes->length, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return bytes->data != MAP_FAILED || ts_fail_system(error, "%s: cannot read the model", path);
}

ts_model *ts_model_load(const char *path, ts_error *error) {
    ts_text bytes;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    bool mapped = map_file(descriptor, path, &bytes, error);
    if (descriptor >= 0)
        close(descriptor);
    if (!mapped)
        return NULL;

    ts_error cause;
    ts_model *model = ts_model_open(bytes, TS_STORED_IN_MAPPING, &cause);
    if (!model)
        ts_fail(error, cause.status, "%s: %s", path, cause.message);
    return model;
}

ts_model *ts_model_from_buffer(const void *bytes, size_t size, ts_error *error) {
    char *copy = ts_table_new(size, 1);
    if (!copy) {
        ts_fail_memory(error);
        return NULL;
    }
    if (size)
        memcpy(copy, bytes, size);
    return ts_model_open((ts_text){copy, size}, TS_STORED_IN_TABLE, error);
}

bool ts_model_save(const ts_model *model, const char *path, ts_error *error) {
    return ts_atomic_save(path, model->bytes.data, model->bytes.length, error);
}

ts_model *ts_model_from_draft(ts_model_draft *draft, ts_error *error) {
    ts_model_header *header = NULL;
    if (ts_notes_write(&draft->info, &draft->sections[TS_SECTION_NOTES])) {
        ts_text sections[TS_SECTION_COUNT];
        for (size_t i = 0; i < TS_SECTION_COUNT; i++)
            sections[i] = (ts_text){draft->sections[i].at, draft->sections[i].count};
        sections[TS_SECTION_STOP_WORDS] = draft->lists.stop_words;
        sections[TS_SECTION_NEGATIONS] = draft->lists.negations;
        sections[TS_SECTION_CONTRASTS] = draft->lists.contrasts;
        header = ts_layout_write(sections, draft->info.training_rows);
    }
    if (header)
        return ts_model_open((ts_text){(char *)header, header->size}, TS_STORED_IN_TABLE, error);
    ts_fail_memory(error);
    return NULL;
}

void ts_model_draft_free(ts_model_draft *draft) {
    for (size_t i = 0; i < TS_SECTION_COUNT; i++)
        free(draft->sections[i].at);
}

void ts_model_record_validation(ts_model *model, size_t rows, double result) {
    ts_model_header *header = (ts_model_header *)model->bytes.data;
    header->validation_rows = model->info.validation_rows = rows;
    header->validation_result = model->info.validation_result = result;
    ts_layout_seal(header, header->size);
}
