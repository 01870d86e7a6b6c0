#include "preprocess/subwords.h"

#include "preprocess/characters.h"
#include "preprocess/ngrams.h"

enum { SHORTEST_STEM = TS_STEM_SIGN_BYTES - 1, LONGEST_STEM = 24, LONGEST_SUBWORD = 5 };

static bool is_decoration(int32_t c) {
    return (c >= 0x300 && c <= 0x36f) || (c >= 0x64b && c <= 0x655) || c == 0x670 ||
           (c >= 0x1f3fb && c <= 0x1f3ff);
}

static int32_t base_letter(int32_t character) {
    if (character == 0x629) /* ta marbuta and alef maqsura are often typed as ha and ya */
        return 0x647;
    if (character == 0x649)
        return 0x64a;
    int32_t parts[4];
    if (character >= 0x80 &&
        utf8proc_decompose_char(character, parts, 4, UTF8PROC_DECOMPOSE, NULL) > 1 &&
        is_decoration(parts[1]))
        return parts[0];
    return character;
}

void ts_skeleton_of(ts_text token, ts_skeleton *skeleton) {
    size_t length = 0;
    if (token.length > 0 && ts_kind_of(token) <= TS_SYMBOL)
        for (size_t at = 0, kept = 0; at < token.length && kept < TS_MAX_TOKEN_CHARACTERS; kept++) {
            int32_t character = ts_next_character(token, &at);
            if (character < 0x80)
                skeleton->bytes[length++] = (char)character;
            else if (!is_decoration(character))
                length += ts_put_character(skeleton->bytes + length, base_letter(character));
        }
    skeleton->length = length;
}

size_t ts_subword_slots(const ts_skeleton *skeleton, unsigned bits, uint32_t *slots) {
    if (skeleton->length == 0)
        return 0;
    const uint64_t multiplier = 0x9fb21c651e98df25, edge = 0x2f0b4c47a94b5d23;
    ts_text text = {skeleton->bytes, skeleton->length};

    /* The hashes of the runs of 1 to 5 characters that end at the latest one. */
    uint64_t runs[LONGEST_SUBWORD] = {edge};
    size_t count = 0, seen = 1;
    for (size_t at = 0, done = 0; !done; seen++) {
        done = at == text.length;
        uint64_t character = done ? edge : (uint64_t)ts_next_character(text, &at) * edge;
#pragma GCC unroll 4
        for (size_t n = LONGEST_SUBWORD - 1; n > 0; n--)
            runs[n] = runs[n - 1] * multiplier + character;
        runs[0] = character;
#pragma GCC unroll 4
        for (size_t n = 1; n < LONGEST_SUBWORD; n++)
            slots[count + n - 1] = ts_slot_of(runs[n], bits);
        count += TS_MIN(seen, LONGEST_SUBWORD - 1);
    }
    return count;
}

/* A long token must not outweigh a whole tweet, as "hahahahahaha..." otherwise does. */
float ts_subword_value(size_t count) {
    const float usual = 0.4F, most_in_full = 40;
    return (float)count <= most_in_full ? usual : usual * most_in_full / (float)count;
}

ts_text ts_stem_sign(ts_text stem, char buffer[TS_STEM_SIGN_BYTES]) {
    memcpy(buffer, stem.data, SHORTEST_STEM);
    buffer[SHORTEST_STEM] = '~';
    return (ts_text){buffer, TS_STEM_SIGN_BYTES};
}

static const void *match_word_or_stem(ts_text word, ts_find_term find, const void *terms) {
    const void *match = find(terms, ts_hash(word));
    char sign[TS_STEM_SIGN_BYTES];
    if (match || word.length < SHORTEST_STEM || !find(terms, ts_hash(ts_stem_sign(word, sign))))
        return match;
    char stem[LONGEST_STEM + 1];
    size_t length = TS_MIN(word.length, LONGEST_STEM);
    memcpy(stem, word.data, length);
    for (; !match && length >= SHORTEST_STEM; length--) {
        if (length < word.length && (word.data[length] & 0xc0) == 0x80)
            continue;
        stem[length] = '*';
        match = find(terms, ts_hash((ts_text){stem, length + 1}));
    }
    return match;
}

static bool starts_run_of_three(const char *c) {
    return !((c[0] ^ c[1]) | (c[0] ^ c[2]) | (c[0] & 0x80));
}

static bool is_stretched(ts_text word) {
    bool found = false;
    for (size_t at = 0; at + 2 < word.length; at++)
        found |= starts_run_of_three(word.data + at);
    return found;
}

/* Shortens each run of three equal ASCII letters to `kept`. */
static ts_text unstretch(ts_text word, size_t kept, char *buffer) {
    size_t length = 0;
    for (size_t at = 0; at < word.length; at++) {
        const char *c = word.data + at;
        if (at + 2 < word.length && starts_run_of_three(c))
            at += 3 - kept;
        buffer[length++] = *c;
    }
    return (ts_text){buffer, length};
}

const void *ts_match_term(const ts_skeleton *skeleton, ts_find_term find, const void *terms) {
    static const char *const PARTICLES[] = {"وال", "بال", "فال", "لل", "ال", "و", "ف", "ب", "ل"};
    ts_text word = {skeleton->bytes, skeleton->length};
    if (word.length == 0)
        return NULL;
    const void *match = match_word_or_stem(word, find, terms);

    char buffer[TS_MAX_TOKEN_BYTES];
    for (size_t kept = 2; !match && kept > 0 && is_stretched(word); kept--)
        match = match_word_or_stem(unstretch(word, kept, buffer), find, terms);

    bool is_arabic = (word.data[0] & 0xfe) == 0xd8;
    for (size_t i = 0; !match && is_arabic && i < TS_COUNT_OF(PARTICLES); i++) {
        size_t length = strlen(PARTICLES[i]);
        if (word.length >= length + 6 && memcmp(word.data, PARTICLES[i], length) == 0)
            match = match_word_or_stem((ts_text){word.data + length, word.length - length}, find,
                                       terms);
    }
    return match;
}
