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

/* An emoji, or a letter of a script without spaces, also starts a chunk, or such text would never
 * be seen twice. `bytes` has one byte before it and two after. */
enum { TS_LEAST_CHUNK_LEAD = 0xe0 };

static inline bool ts_starts_chunk(const char *bytes) {
    uint8_t lead = (uint8_t)bytes[0], second = (uint8_t)bytes[1], third = (uint8_t)bytes[2];
    if ((second & 0xc0) != 0x80 || (third & 0xc0) != 0x80)
        return false;
    if (lead == 0xe0) /* a Thai or Lao consonant, but not after a vowel that is written before it */
        return (second == 0xb8 || second == 0xba) && third <= 0xae &&
               (uint8_t)(bytes[-1] - 0x80) > 4;
    if (lead == 0xe1) /* a Myanmar or Khmer consonant */
        return (second == 0x80 || second == 0x9e) && third <= 0xaa;
    if (lead == 0xe3) /* but not a voicing mark */
        return second >= 0x81 && second <= 0x83 &&
               !(second == 0x82 && (third == 0x99 || third == 0x9a));
    if (lead == 0xf0) /* but not a flag's letter, a skin tone or what follows a joiner */
        return second == 0x9f && third >= 0x8c && third != 0x8f && (uint8_t)bytes[-1] != 0x8d;
    return lead >= 0xe4 && lead <= 0xe9;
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
