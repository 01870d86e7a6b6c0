#include "records/utf8.h"

#include <utf8proc.h>

typedef uint8_t lanes __attribute__((vector_size(16)));
enum { LOOK_BACK = 3, STRIDE = 4 * sizeof(lanes) };

static lanes load(const char *at) {
    lanes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static bool any_high_bit(lanes bytes) {
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof halves);
    return (halves[0] | halves[1]) & 0x8080808080808080;
}

/* Whether a byte is right depends only on the three before it, so 16 are judged at once. */
static lanes wrong_bytes(const char *at) {
    lanes byte = load(at), before = load(at - 1);
    lanes must_continue =
        (lanes)((before >= 0xc0) | (load(at - 2) >= 0xe0) | (load(at - 3) >= 0xf0));
    lanes continues = (lanes)((byte & 0xc0) == 0x80);
    lanes never_used = (lanes)((byte >= 0xf5) | ((byte & 0xfe) == 0xc0));
    lanes overlong =
        (lanes)(((before == 0xe0) & (byte < 0xa0)) | ((before == 0xf0) & (byte < 0x90)));
    lanes surrogate = (lanes)((before == 0xed) & (byte >= 0xa0));
    lanes too_high = (lanes)((before == 0xf4) & (byte >= 0x90));
    return (must_continue ^ continues) | never_used | overlong | surrogate | too_high;
}

static bool stride_is_valid(const char *at) {
    lanes seen = load(at - LOOK_BACK) | load(at) | load(at + 16) | load(at + 32) | load(at + 48);
    return !any_high_bit(seen) || !any_high_bit(wrong_bytes(at) | wrong_bytes(at + 16) |
                                                wrong_bytes(at + 32) | wrong_bytes(at + 48));
}

/* At either end of the text, zeros stand in for what lies outside it. */
static bool edge_is_valid(ts_text text, size_t offset) {
    char padded[LOOK_BACK + STRIDE] = {0};
    size_t back = TS_MIN(offset, LOOK_BACK);
    memcpy(padded + LOOK_BACK - back, text.data + offset - back,
           back + TS_MIN(text.length - offset, STRIDE));
    return stride_is_valid(padded + LOOK_BACK);
}

bool ts_utf8_is_valid(ts_text text) {
    for (size_t offset = 0; text.length && offset <= text.length; offset += STRIDE) {
        bool inside = offset && offset + STRIDE <= text.length;
        if (!(inside ? stride_is_valid(text.data + offset) : edge_is_valid(text, offset)))
            return false;
    }
    return true;
}

/* 0 for a bad byte. */
static size_t character_length(ts_text text, size_t offset) {
    int32_t code;
    ptrdiff_t length = utf8proc_iterate((const uint8_t *)text.data + offset,
                                        (ptrdiff_t)(text.length - offset), &code);
    return length > 0 ? (size_t)length : 0;
}

size_t ts_utf8_count_bad(ts_text text) {
    size_t count = 0;
    for (size_t offset = ts_utf8_is_valid(text) ? text.length : 0; offset < text.length;) {
        size_t length = character_length(text, offset);
        count += !length;
        offset += TS_MAX(length, 1);
    }
    return count;
}

bool ts_utf8_mend(ts_arena *arena, ts_text *text, size_t bad_count) {
    size_t size = text->length + 2 * bad_count;
    char *mended = ts_arena_take(arena, size), *next = mended;
    if (!mended)
        return false;
    for (size_t offset = 0; offset < text->length;) {
        size_t length = character_length(*text, offset);
        next = length ? mempcpy(next, text->data + offset, length)
                      : mempcpy(next, TS_REPLACEMENT, sizeof TS_REPLACEMENT - 1);
        offset += TS_MAX(length, 1);
    }
    *text = (ts_text){mended, size};
    return true;
}
