#include "preprocess/shortcut.h"

#include "preprocess/characters.h"

#include <string.h>

enum { IN_WORD = 1, IN_HANDLE = 2, IN_URL = 4, CLOSES = 8, ALPHANUMERIC = 7 };

/* A table, because the branches of comparisons are mispredicted on handles and URLs. */
static const uint8_t ROLES[256] = {
    ['a' ... 'z'] = ALPHANUMERIC, ['A' ... 'Z'] = ALPHANUMERIC, ['0' ... '9'] = ALPHANUMERIC,
    ['_'] = IN_HANDLE | IN_URL,   ['/'] = IN_URL,               ['-'] = IN_URL,
    [':'] = IN_URL,               ['.'] = IN_URL | CLOSES,      [','] = CLOSES,
    ['!'] = CLOSES,               ['?'] = CLOSES,
};

static bool has_role(char byte, unsigned role) {
    return ROLES[(unsigned char)byte] & role;
}

static size_t end_of_run(ts_text chunk, size_t at, unsigned role) {
    while (at < chunk.length && has_role(chunk.data[at], role))
        at++;
    return at;
}

static bool is_plain_url(ts_text chunk) {
    return chunk.length > 8 &&
           (memcmp(chunk.data, "http://", 7) == 0 || memcmp(chunk.data, "https://", 8) == 0) &&
           has_role(chunk.data[chunk.length - 1], IN_WORD) &&
           end_of_run(chunk, 7, IN_URL) == chunk.length;
}

size_t ts_split_plain_chunk(ts_text chunk, ts_span spans[2]) {
    if (is_plain_url(chunk)) {
        spans[0] = (ts_span){TS_SPAN_URL, chunk};
        return 1;
    }
    size_t start = chunk.data[0] == '@';
    size_t end = end_of_run(chunk, start, start ? IN_HANDLE : IN_WORD);
    if (end == start || (chunk.data[0] | 0x20) == 'x') /* xD is an emoticon */
        return 0;
    spans[0] = (ts_span){start ? TS_SPAN_HANDLE : TS_SPAN_WORD, {chunk.data, end}};
    if (end == chunk.length)
        return 1;

    ts_text tail = {chunk.data + end, chunk.length - end};
    spans[1] = (ts_span){TS_SPAN_PUNCTUATION, tail};
    if (tail.length == 1 && tail.data[0] == ':') /* as in "RT @name:", but D: is an emoticon */
        return end > 1 ? 2 : 0;
    for (size_t i = 1; i < tail.length; i++)
        if (tail.data[i] != tail.data[0])
            return 0;
    return has_role(tail.data[0], CLOSES) ? 2 : 0;
}
