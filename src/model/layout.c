#include "model/layout.h"

#include "support/error.h"
#include "support/memory.h"

#include <math.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Model files are little-endian and are read in place."
#endif

/* As in PNG, the odd bytes show up a transfer that treated the file as text. */
static const char MAGIC[8] = {'\x89', 'T', 'S', 'M', '\r', '\n', '\x1a', '\n'};

enum { SECTION_ALIGNMENT = 64 };

static uint64_t checksum_of(const ts_model_header *header, size_t size) {
    size_t start = offsetof(ts_model_header, size);
    return ts_hash((ts_text){(const char *)header + start, size - start});
}

void ts_layout_seal(ts_model_header *header, size_t size) {
    header->checksum = checksum_of(header, size);
}

bool ts_fail_damaged(ts_error *error, const char *how) {
    return ts_fail(error, TS_ERROR_MODEL, "the model is damaged (%s); copy or train it again", how);
}

bool ts_layout_read(ts_text bytes, ts_text sections[TS_SECTION_COUNT], ts_error *error) {
    if (bytes.length == 0 || memcmp(bytes.data, MAGIC, TS_MIN(bytes.length, sizeof MAGIC)) != 0)
        return ts_fail(error, TS_ERROR_MODEL,
                       "not a tweetsent model; make one with tweetsent train -o");
    if (bytes.length < sizeof(ts_model_header))
        return ts_fail_damaged(error, "it is truncated");
    const ts_model_header *header = (const ts_model_header *)bytes.data;
    if (header->version > TS_FORMAT_VERSION)
        return ts_fail(error, TS_ERROR_MODEL,
                       "the model has format version %u, newer than this release's %d; "
                       "upgrade tweetsent",
                       header->version, TS_FORMAT_VERSION);
    if (header->size > bytes.length)
        return ts_fail_damaged(error, "it is truncated");
    if (header->version == 0 || header->section_count != TS_SECTION_COUNT ||
        header->size != bytes.length || header->checksum != checksum_of(header, bytes.length))
        return ts_fail_damaged(error, "its checksum does not match");

    for (size_t i = 0; i < TS_SECTION_COUNT; i++) {
        uint64_t offset = header->sections[i].offset, size = header->sections[i].size;
        if (offset % SECTION_ALIGNMENT || offset > bytes.length || size > bytes.length - offset)
            return ts_fail_damaged(error, "a section lies outside the file");
        sections[i] = (ts_text){bytes.data + offset, size};
    }
    return true;
}

ts_model_header *ts_layout_write(const ts_text sections[TS_SECTION_COUNT], size_t training_rows) {
    ts_model_header head = {.version = TS_FORMAT_VERSION,
                            .section_count = TS_SECTION_COUNT,
                            .size = sizeof head,
                            .training_rows = training_rows,
                            .validation_result = NAN};
    memcpy(head.magic, MAGIC, sizeof MAGIC);
    for (size_t i = 0; i < TS_SECTION_COUNT; i++) {
        head.size += -head.size % SECTION_ALIGNMENT;
        head.sections[i].offset = head.size;
        head.size += head.sections[i].size = sections[i].length;
    }

    ts_model_header *header = ts_table_new(head.size, 1);
    if (!header)
        return NULL;
    *header = head;
    for (size_t i = 0; i < TS_SECTION_COUNT; i++)
        if (sections[i].length)
            memcpy((char *)header + head.sections[i].offset, sections[i].data, sections[i].length);
    ts_layout_seal(header, head.size);
    return header;
}
