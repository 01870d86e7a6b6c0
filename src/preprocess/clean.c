#include "preprocess/clean.h"

#include "preprocess/characters.h"

enum { NOTHING = -1, JOINER = 0x200d, ELLIPSIS = 0x2026, REPLACEMENT = 0xfffd };

static const struct {
    const char *name;
    int32_t character;
} ENTITIES[] = {
    {"amp", '&'},    {"lt", '<'},      {"gt", '>'},          {"quot", '"'},    {"apos", '\''},
    {"nbsp", ' '},   {"lsquo", '\''},  {"rsquo", '\''},      {"ldquo", '"'},   {"rdquo", '"'},
    {"ndash", '-'},  {"mdash", '-'},   {"hellip", ELLIPSIS}, {"hearts", 9829}, {"euro", 0x20ac},
    {"pound", 0xa3}, {"copy", 0xa9},   {"reg", 0xae},        {"trade", 8482},  {"eacute", 0xe9},
    {"auml", 0xe4},  {"ouml", 0xf6},   {"uuml", 0xfc},       {"szlig", 0xdf},  {"ntilde", 0xf1},
    {"egrave", 232}, {"agrave", 0xe0}, {"aacute", 0xe1},     {"iacute", 0xed}, {"oacute", 0xf3},
    {"uacute", 250}, {"ccedil", 0xe7},
};

static bool skip(ts_text text, size_t *at, const char *expected) {
    size_t length = strlen(expected);
    if (text.length - *at < length || memcmp(text.data + *at, expected, length) != 0)
        return false;
    *at += length;
    return true;
}

/* NOTHING unless there are at least `fewest` digits. */
static int32_t read_digits(ts_text text, size_t *at, int32_t base, int fewest, int most) {
    int32_t value = 0;
    int count = 0;
    for (; count < most && *at < text.length; count++, ++*at) {
        int32_t c = (unsigned char)text.data[*at];
        int32_t digit = ts_is_digit(c) ? c - '0' : ts_is_lower(c | 0x20) ? (c | 0x20) - 87 : base;
        if (digit >= base)
            break;
        value = value * base + digit;
    }
    return count >= fewest ? value : NOTHING;
}

/* What follows an ampersand. */
static int32_t read_entity(ts_text text, size_t *at) {
    size_t start = *at;
    if (skip(text, at, "#")) {
        bool hexadecimal = skip(text, at, "x") || skip(text, at, "X");
        int32_t character = read_digits(text, at, hexadecimal ? 16 : 10, 1, 7);
        if (character != NOTHING && skip(text, at, ";"))
            return character;
    }
    for (size_t i = 0; i < TS_COUNT_OF(ENTITIES); i++) {
        *at = start;
        if (skip(text, at, ENTITIES[i].name) && skip(text, at, ";"))
            return ENTITIES[i].character;
    }
    *at = start;
    return NOTHING;
}

/* What follows a backslash. */
static int32_t read_escape(ts_text text, size_t *at) {
    size_t end = *at;
    int32_t unit = skip(text, &end, "u") ? read_digits(text, &end, 16, 4, 4) : NOTHING;
    if (unit == NOTHING)
        return '\\';
    *at = end;
    if (unit >> 10 != 0xd800 >> 10 || !skip(text, &end, "\\u"))
        return unit;
    int32_t low = read_digits(text, &end, 16, 4, 4);
    if (low < 0xdc00 || low > 0xdfff)
        return unit;
    *at = end;
    return 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
}

static int32_t read_character(ts_text text, size_t *at) {
    int32_t character = ts_next_character(text, at);
    if (character == '\\')
        character = read_escape(text, at);
    /* Text that passed through two programs is often escaped twice: &amp;lt; */
    for (int32_t entity; character == '&' && (entity = read_entity(text, at)) != NOTHING;)
        character = entity;
    return character;
}

static int32_t simplify_unicode(int32_t character) {
    if (!utf8proc_codepoint_valid(character) || character == REPLACEMENT)
        return ' ';
    bool builds_emoji = character == JOINER || (character >= 0xe0020 && character <= 0xe007f);
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->ignorable && !builds_emoji)
        return NOTHING;

    /* Wide, bold and circled letters keep their case here, for emoticons and hashtags. */
    int32_t plain;
    if (property->decomp_type &&
        utf8proc_decompose_char(character, &plain, 1, UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL) ==
            1 &&
        plain < 0x80)
        return plain;
    return character;
}

static int32_t simplify(int32_t character) {
    switch (character) {
    case '`':
    case 0xb4:
    case 0x2bc:
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201c:
    case 0x201d:
    case 0x201e:
        return '"';
    case 0x2013:
    case 0x2014:
        return '-';
    case 0x640: /* Arabic tatweel only stretches a word */
        return NOTHING;
    default:
        return character < 0x80 ? character : simplify_unicode(character);
    }
}

bool ts_clean(ts_text chunk, ts_bytes *out) {
    out->count = 0;
    if (!TS_RESERVE(*out, chunk.length)) /* no replacement is longer than what it replaces */
        return false;
    char *end = out->at;
    for (size_t at = 0; at < chunk.length;) {
        int32_t character = simplify(read_character(chunk, &at));
        if (character == ELLIPSIS)
            end = mempcpy(end, "...", 3);
        else if (character != NOTHING)
            end += ts_put_character(end, character);
    }
    out->count = (size_t)(end - out->at);
    return true;
}
