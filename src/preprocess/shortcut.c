#include "preprocess/shortcut.h"

#include "preprocess/characters.h"

#include <string.h>

enum { IN_WORD = 1, IN_HANDLE = 2, IN_URL = 4, PLAIN_MARK = 8, ALPHANUMERIC = 7 };

/* A table, because the branches of comparisons are mispredicted on handles and URLs. */
// clang-format off
static const uint8_t ROLES[256] = {
    ['a' ... 'z'] = ALPHANUMERIC, ['A' ... 'Z'] = ALPHANUMERIC, ['0' ... '9'] = ALPHANUMERIC,
    ['_'] = IN_HANDLE | IN_URL, ['/'] = IN_URL, [':'] = IN_URL,
    ['-'] = IN_URL | PLAIN_MARK, ['.'] = IN_URL | PLAIN_MARK,
    [','] = PLAIN_MARK, ['!'] = PLAIN_MARK, ['?'] = PLAIN_MARK, ['"'] = PLAIN_MARK,
    ['('] = PLAIN_MARK, [')'] = PLAIN_MARK, ['*'] = PLAIN_MARK,
};
// clang-format on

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

/* This and the next return `start` for what only the grammar can judge. */
static size_t end_of_word(ts_text chunk, size_t start) {
    size_t end = end_of_run(chunk, start, IN_WORD);
    int first = chunk.data[start] | 0x20;
    if (first == 'x' || (first == 'w' && end - start == 3 && (chunk.data[end - 1] | 0x20) == 'w'))
        return start; /* xD and www. */
    bool contracts = end + 1 < chunk.length && chunk.data[end] == '\'' &&
                     has_role(chunk.data[end + 1], IN_WORD) &&
                     (first == 'i' || (end - start > 1 && first != 'q')); /* not l'eau or qu'il */
    return contracts ? end_of_run(chunk, end + 1, IN_WORD) : end;
}

static size_t end_of_punctuation(ts_text chunk, size_t start) {
    char mark = chunk.data[start];
    size_t end = start + 1;
    if (mark == ':') /* as in "RT @name:", but not "D:" or "(:" */
        return end == chunk.length && start > 1 && has_role(chunk.data[start - 1], IN_WORD) ? end
                                                                                            : start;
    while (end < chunk.length && chunk.data[end] == mark)
        end++;
    bool may_join = end == start + 1 && end < chunk.length && /* a.com, o.O, -.- and 1,000 */
                    (mark == '.' ? has_role(chunk.data[end], IN_URL)
                                 : mark == ',' && ts_is_digit(chunk.data[end]));
    return has_role(mark, PLAIN_MARK) && !may_join ? end : start;
}

size_t ts_split_plain_chunk(ts_text chunk, ts_span spans[TS_MOST_PLAIN_SPANS]) {
    if (is_plain_url(chunk)) {
        spans[0] = (ts_span){TS_SPAN_URL, chunk};
        return 1;
    }
    size_t count = 0, at = 0;
    if (chunk.data[0] == '@' && (at = end_of_run(chunk, 1, IN_HANDLE)) == 1)
        return 0;
    if (at > 0)
        spans[count++] = (ts_span){TS_SPAN_HANDLE, {chunk.data, at}};
    while (at < chunk.length) {
        bool is_word = has_role(chunk.data[at], IN_WORD);
        size_t end = is_word ? end_of_word(chunk, at) : end_of_punctuation(chunk, at);
        if (end == at || count == TS_MOST_PLAIN_SPANS)
            return 0;
        spans[count++] =
            (ts_span){is_word ? TS_SPAN_WORD : TS_SPAN_PUNCTUATION, {chunk.data + at, end - at}};
        at = end;
    }
    return count;
}
