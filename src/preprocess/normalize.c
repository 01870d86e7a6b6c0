#include "preprocess/normalize.h"

#include "preprocess/characters.h"
#include "support/text.h"

/* Three of a letter still show that the word was stretched, which no dictionary word does. */
enum { LONGEST_RUN = 3 };

static int32_t to_lower(int32_t character) {
    if (character < 0x80)
        return character | ts_is_upper(character) * 0x20;
    return utf8proc_tolower(character);
}

static ts_text fold(const char *word, size_t length, ts_spelling *buffer) {
    const utf8proc_option_t options =
        UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    utf8proc_ssize_t room = TS_COUNT_OF(buffer->characters) - 1;
    utf8proc_ssize_t count = utf8proc_decompose((const uint8_t *)word, (utf8proc_ssize_t)length,
                                                buffer->characters, room, options);
    if (count < 0 || count > room)
        return (ts_text){0};
    count = utf8proc_normalize_utf32(buffer->characters, count, options);
    count = utf8proc_reencode(buffer->characters, TS_MIN(count, TS_MAX_TOKEN_CHARACTERS), 0);
    return (ts_text){buffer->bytes, (size_t)count};
}

/* Most letters of most scripts are already folded, and cannot combine with their neighbours. */
static bool needs_folding(int32_t character) {
    const utf8proc_property_t *property = utf8proc_get_property(character);
    bool is_jamo = character >> 8 == 0x11;
    return (property->category != UTF8PROC_CATEGORY_LL &&
            property->category != UTF8PROC_CATEGORY_LO) ||
           property->decomp_seqindex != UINT16_MAX || property->casefold_seqindex != UINT16_MAX ||
           is_jamo;
}

ts_text ts_normalize_word(ts_text word, ts_spelling *buffer) {
    size_t length = 0, kept = 0, run = 0;
    int32_t previous = 0;
    bool folded = true;
    for (size_t at = 0; at < word.length && kept < TS_MAX_TOKEN_CHARACTERS;) {
        int32_t character = to_lower(ts_next_character(word, &at));
        run = run * (character == previous) + 1;
        previous = character;
        if (__builtin_expect(run > LONGEST_RUN, 0) &&
            utf8proc_category(character) != UTF8PROC_CATEGORY_ND)
            continue;
        if (character >= 0x80 && needs_folding(character))
            folded = false;
        length += ts_put_character(buffer->bytes + length, character);
        kept++;
    }
    if (folded)
        return (ts_text){buffer->bytes, length};
    char unfolded[TS_MAX_TOKEN_BYTES];
    memcpy(unfolded, buffer->bytes, length);
    return fold(unfolded, length, buffer);
}

ts_text ts_normalize_name(ts_text name, ts_spelling *buffer) {
    size_t length = TS_MIN(name.length, TS_MAX_TOKEN_CHARACTERS);
    for (size_t i = 0; i < length; i++)
        buffer->bytes[i] = (char)to_lower(name.data[i] & 0x7f);
    return (ts_text){buffer->bytes, length};
}

ts_text ts_normalize_emoticon(ts_text emoticon, bool merge, ts_spelling *buffer) {
    if (emoticon.data[0] == '^' && emoticon.data[1] == '^')
        return ts_text_of("^^");
    size_t length = 0;
    for (size_t i = 0; i < emoticon.length; i++) {
        char c = (char)(emoticon.data[i] & (ts_is_lower(emoticon.data[i]) ? ~0x20 : ~0));
        bool is_nose = (c == '-' || c == '^') && i > 0 && i + 1 < emoticon.length;
        if (!(merge && is_nose) && (length == 0 || c != buffer->bytes[length - 1]))
            buffer->bytes[length++] = c;
    }
    return (ts_text){buffer->bytes, length};
}

ts_text ts_normalize_punctuation(ts_text run) {
    size_t width = 0;
    if (ts_next_character(run, &width) == '.' && run.length > 1)
        return ts_text_of("...");
    return (ts_text){run.data, TS_MIN(run.length, 2 * width)};
}

typedef enum { CASELESS, LOWER, UPPER, DIGIT } letter_case;

static letter_case next_case(ts_text text, size_t *at) {
    if (*at == text.length)
        return CASELESS;
    switch (utf8proc_category(ts_next_character(text, at))) {
    case UTF8PROC_CATEGORY_LL:
        return LOWER;
    case UTF8PROC_CATEGORY_LU:
        return UPPER;
    case UTF8PROC_CATEGORY_ND:
        return DIGIT;
    default:
        return CASELESS;
    }
}

size_t ts_hashtag_word_length(ts_text body) {
    size_t start = 0, end = 0;
    letter_case previous = next_case(body, &start);
    while ((end = start) < body.length && body.data[start] != '_') {
        letter_case current = next_case(body, &end);
        size_t ahead = end;
        bool ends_acronym =
            previous == UPPER && current == UPPER && next_case(body, &ahead) == LOWER;
        bool starts_number = current == DIGIT && previous != DIGIT && start > 2; /* not gr8 */
        if ((current == UPPER && (previous == LOWER || previous == DIGIT)) || ends_acronym ||
            starts_number)
            break;
        previous = current;
        start = end;
    }
    return start;
}
