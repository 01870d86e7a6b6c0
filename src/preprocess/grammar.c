#include "preprocess/grammar.h"

#include "support/error.h"

#include <stdlib.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* To keep time linear and the stack small, a branch that can still fail repeats a bounded number
 * of times, and every unbounded repeat is of a single character class. */

// clang-format off
/* Thai, Lao, Myanmar, Khmer, kana and Han. With no spaces to go by, each letter is a token and
 * n-grams find the words. */
#define UNSPACED "\\x{e00}-\\x{eff}\\x{1000}-\\x{109f}\\x{1780}-\\x{17ff}\\x{3040}-\\x{30ff}" \
                 "\\x{3400}-\\x{9fff}\\x{f900}-\\x{faff}\\x{ff66}-\\x{ff9f}\\x{20000}-\\x{3ffff}"
/* A letter, mark or number of any other script. */
#define LETTER "[^\\p{P}\\p{S}\\p{Z}\\p{C}" UNSPACED "]"
#define NO_ALPHANUMERIC "(?![A-Za-z0-9])"

/* A URL does not end in punctuation, which belongs to the sentence. */
#define URL_REST "[!#-&(-;=?-Z_a-z~]*[A-Za-z0-9/=_-]"
#define URL "(?i:https?://|www\\.)" URL_REST \
            "|(?:[A-Za-z0-9][A-Za-z0-9-]{0,40}+\\.){1,3}" \
            "(?:[a-z]{2,3}/" URL_REST "|(?:com|org|net|edu|gov)" NO_ALPHANUMERIC ")"

#define HANDLE "(?<![A-Za-z0-9])@[A-Za-z0-9_]++(?:\\.bsky\\.social)?+"
#define CASHTAG "(?<![A-Za-z0-9])\\$[A-Za-z]{1,6}+" NO_ALPHANUMERIC
#define HASHTAG "#(?=[0-9]{0,8}+\\p{L})" LETTER "*+(?:[_']" LETTER "++){0,16}+"

#define MOUTH "(?:\\)++|\\(++|\\]++|\\[++|(?:[Dd]{1,32}+|[Pp]{1,32}+|[Oo]{1,32}+|[SsXx3|*$@/\\\\])" \
              "(?![A-Za-z0-9/])|//++)"
#define EMOTICON "(?:(?<![A-Za-z0-9<>/])>)?[:;=]['^-]?" MOUTH \
                 "|^(?:[()]{1,8}+['-]?[:;=]|D'?:)$" \
                 "|[xX][dD]{1,32}+(?!" LETTER ")" \
                 "|</?3{1,32}+(?![0-9])" \
                 "|(?:[-^>;*=.Tt]_{1,32}+[-^<>;*=.Tt]|[-^>]\\.[-^<>]|[Oo][_.][Oo]|\\\\[om]/)" \
                 NO_ALPHANUMERIC "|\\^\\^++"

/* \X would join neighbouring emoji, and \p{Emoji} matches digits. */
#define PICTOGRAPH "\\p{Extended_Pictographic}[\\x{1f3fb}-\\x{1f3ff}]?+[\\x{e0020}-\\x{e007f}]{0,8}+"
#define EMOJI "[\\x{1f1e6}-\\x{1f1ff}]{2}|[0-9#*]\\x{20e3}" \
              "|" PICTOGRAPH "(?:\\x{200d}" PICTOGRAPH "){0,5}+"

#define NUMBER "[0-9]++(?:[.,:/][0-9]{1,16}+){1,4}+"
#define ELISION "(?i:[cdjlmnst]|qu)'(?=[AEHIOUaehiou\\x{c0}-\\x{ff}])"
#define WORD LETTER "++(?:['\\x{200d}]" LETTER "++){0,8}+"
#define UNSPACED_LETTER "[\\x{e40}-\\x{e44}\\x{ec0}-\\x{ec4}]?\\p{L}[\\p{M}\\x{ff9e}\\x{ff9f}]*+|\\p{N}"

#define PUNCTUATION "[\\p{P}\\p{S}]"

static const char PATTERN[] =
    "(?:" URL ")(*:u)"
    "|" HANDLE "(*:@)"
    "|" CASHTAG "(*:$)"
    "|" HASHTAG "(*:#)"
    "|(?:" EMOTICON ")(*:e)"
    "|(?:" EMOJI ")(*:j)"
    "|(?:" NUMBER "|" ELISION "|" WORD "|" UNSPACED_LETTER ")(*:w)"
    "|" PUNCTUATION "(*:p)";
// clang-format on

struct ts_grammar {
    pcre2_code *code;
    pcre2_match_data *match;
};

static bool fail_with(int code, ts_error *error) {
    PCRE2_UCHAR message[128];
    pcre2_get_error_message(code, message, sizeof message);
    return ts_fail(error, TS_ERROR_MEMORY, "cannot look for tokens: %s", (const char *)message);
}

ts_grammar *ts_grammar_new(ts_error *error) {
    ts_grammar *grammar = calloc(1, sizeof *grammar);
    int code = PCRE2_ERROR_NOMEMORY;
    if (grammar) {
        PCRE2_SIZE offset;
        grammar->match = pcre2_match_data_create(1, NULL);
        if (grammar->match)
            grammar->code = pcre2_compile((PCRE2_SPTR)PATTERN, sizeof PATTERN - 1,
                                          PCRE2_UTF | PCRE2_DOLLAR_ENDONLY, &code, &offset, NULL);
    }
    if (!grammar || !grammar->code) {
        fail_with(code, error);
        ts_grammar_free(grammar);
        return NULL;
    }
    pcre2_jit_compile(grammar->code, PCRE2_JIT_COMPLETE); /* pcre2_match works without it too */
    return grammar;
}

void ts_grammar_free(ts_grammar *grammar) {
    if (!grammar)
        return;
    pcre2_match_data_free(grammar->match);
    pcre2_code_free(grammar->code);
    free(grammar);
}

static void extend_over_repeats(ts_text text, ts_span *span) {
    size_t width = 1;
    while (width < span->text.length && (span->text.data[width] & 0xc0) == 0x80)
        width++;
    const char *end = span->text.data + span->text.length;
    while (width <= (size_t)(text.data + text.length - end) &&
           memcmp(end, span->text.data, width) == 0)
        end += width;
    span->text.length = (size_t)(end - span->text.data);
}

bool ts_grammar_next(ts_grammar *grammar, ts_text text, size_t *at, ts_span *span,
                     ts_error *error) {
    span->kind = TS_SPAN_NONE;
    if (*at == text.length)
        return true;
    int result = pcre2_match(grammar->code, (PCRE2_SPTR)text.data, text.length, *at,
                             PCRE2_NO_UTF_CHECK, grammar->match, NULL);
    if (result < 0)
        return result == PCRE2_ERROR_NOMATCH || fail_with(result, error);

    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(grammar->match);
    span->kind = (ts_span_kind)*pcre2_get_mark(grammar->match);
    span->text = (ts_text){text.data + bounds[0], bounds[1] - bounds[0]};
    if (span->kind == TS_SPAN_PUNCTUATION)
        extend_over_repeats(text, span); /* a repeated back-reference would fill the JIT's stack */
    *at = bounds[0] + span->text.length;
    return true;
}
