/* Reading and writing characters, without regard to the locale. */
#ifndef TS_PREPROCESS_CHARACTERS_H
#define TS_PREPROCESS_CHARACTERS_H

#include "tweetsent.h"

#include <utf8proc.h>

static inline bool ts_is_lower(int32_t c) {
    return (uint32_t)c - 'a' < 26;
}

static inline bool ts_is_upper(int32_t c) {
    return (uint32_t)c - 'A' < 26;
}

static inline bool ts_is_digit(int32_t c) {
    return c >= '0' && c <= '9';
}

/* White space and control bytes: what separates chunks. */
static inline bool ts_is_blank(char byte) {
    return (unsigned char)byte <= ' ';
}

/* Moves `at` past one character. A byte that is not valid UTF-8 reads as a space. */
static inline int32_t ts_next_character(ts_text text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.data + *at;
    if (__builtin_expect(bytes[0] < 0x80, 1)) {
        ++*at;
        return bytes[0];
    }
    int32_t character;
    utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)(text.length - *at), &character);
    *at += length > 0 ? (size_t)length : 1;
    return length > 0 ? character : ' ';
}

/* Writes up to four bytes and returns how many. */
static inline size_t ts_put_character(char *out, int32_t character) {
    if (character >= 0x80)
        return (size_t)utf8proc_encode_char(character, (uint8_t *)out);
    *out = (char)character;
    return 1;
}

#endif
