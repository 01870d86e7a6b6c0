/* Reading and writing characters, without regard to the locale. */
#ifndef TS_PREPROCESS_CHARACTERS_H
#define TS_PREPROCESS_CHARACTERS_H

#include "tweetsent.h"

#include <utf8proc.h>

static inline bool ts_is_lower(int32_t c) {
    return c >= 'a' && c <= 'z';
}

static inline bool ts_is_upper(int32_t c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool ts_is_digit(int32_t c) {
    return c >= '0' && c <= '9';
}

static inline bool ts_is_alphanumeric(int32_t c) {
    return ts_is_lower(c | 0x20) || ts_is_digit(c);
}

/* White space and control bytes: what separates chunks. */
static inline bool ts_is_blank(char byte) {
    return (unsigned char)byte <= ' ';
}

/* Moves `at` past one character. A byte that is not valid UTF-8 reads as a space. */
static inline int32_t ts_next_character(ts_text text, size_t *at) {
    const uint8_t *bytes = (const uint8_t *)text.data + *at;
    int32_t character = bytes[0];
    utf8proc_ssize_t length =
        character < 0x80
            ? 1
            : utf8proc_iterate(bytes, (utf8proc_ssize_t)(text.length - *at), &character);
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
