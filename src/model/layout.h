/* The envelope of a model file: its header, checksum and sections. */
#ifndef TS_MODEL_LAYOUT_H
#define TS_MODEL_LAYOUT_H

#include "model/model.h"

enum { TS_FORMAT_VERSION = 1 };

typedef struct {
    char magic[8];
    uint32_t version;
    uint32_t section_count;
    uint64_t checksum; /* of every byte after it */
    uint64_t size;
    uint64_t training_rows, validation_rows;
    double validation_result;
    struct {
        uint64_t offset, size;
    } sections[TS_SECTION_COUNT];
} ts_model_header;

/* Finds the sections of a file that is whole and of a known version. */
bool ts_layout_read(ts_text bytes, ts_text sections[TS_SECTION_COUNT], ts_error *error);

/* From ts_table_new(), sealed; NULL when memory runs out. */
ts_model_header *ts_layout_write(const ts_text sections[TS_SECTION_COUNT], size_t training_rows);

/* Brings the checksum up to date. */
void ts_layout_seal(ts_model_header *header, size_t size);

bool ts_fail_damaged(ts_error *error, const char *how);

#endif
