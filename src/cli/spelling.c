#include "cli/spelling.h"

#include "records/cells.h"
#include "records/names.h"

#include <math.h>
#include <stdio.h>
#include <utf8proc.h>

enum { MINUS_SIGN = 0x2212, EN_DASH = 0x2013, ROOM = 2 * TS_MAX_NAME_BYTES };

bool normalize_label(ts_text label, label_name *name) {
    const utf8proc_option_t folding = UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT |
                                      UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STRIPCC;
    int32_t codes[ROOM + 1];
    label = ts_trim(label);
    ptrdiff_t length = label.length > ROOM
                           ? -1
                           : utf8proc_decompose((const uint8_t *)label.data,
                                                (ptrdiff_t)label.length, codes, ROOM, folding);
    if (length < 0 || length > ROOM)
        return false;
    if (length && (codes[0] == MINUS_SIGN || codes[0] == EN_DASH))
        codes[0] = '-';
    length = utf8proc_reencode(codes, length, folding);
    if (length < 0 || length > TS_MAX_NAME_BYTES)
        return false;

    ts_text folded = ts_trim((ts_text){(const char *)codes, (size_t)length});
    if (ts_sentiment_name(folded))
        folded = ts_text_of(ts_sentiment_name(folded));
    memcpy(name->text, folded.data, folded.length);
    name->text[folded.length] = '\0';
    int number;
    if (ts_whole_number(folded, &number))
        snprintf(name->text, sizeof name->text, "%d", number);
    return true;
}

bool means_missing(const label_name *name) {
    static const char *const spellings[] = {"", "na", "n/a", "#n/a", "<na>", "nan", "null"};
    for (size_t i = 0; i < TS_COUNT_OF(spellings); i++)
        if (strcmp(name->text, spellings[i]) == 0)
            return true;
    return false;
}

bool parse_score(const label_name *name, double *score) {
    label_name number = *name;
    char *comma = strchr(number.text, ','), *end;
    bool below_one = strspn(number.text, "+-0") == (size_t)(comma ? comma - number.text : 0);
    if (comma && (below_one || strspn(comma + 1, "0123456789") != 3))
        *comma = '.';
    *score = strtod(number.text, &end);
    return end > number.text && !*end && isfinite(*score) && !strchr(number.text, 'x');
}
