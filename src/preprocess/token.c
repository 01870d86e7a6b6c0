#include "preprocess/token.h"

#include "preprocess/characters.h"
#include "support/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t ts_hash(ts_text text) {
    return XXH3_64bits(text.data, text.length);
}

static bool is_number(ts_text token) {
    for (size_t i = 0; i < token.length; i++)
        if (token.data[i] < ',' || token.data[i] > ':')
            return false;
    return true;
}

/* Words are lower case and the letters of emoticons upper case, so the two never look alike. */
ts_token_kind ts_kind_of(ts_text token) {
    size_t at = 0;
    int32_t first = ts_next_character(token, &at);
    if (ts_is_lower(first))
        return TS_WORD;
    if (ts_is_digit(first))
        return is_number(token) ? TS_NUMBER : TS_WORD;
    if (first >= 0x80) {
        utf8proc_category_t category = utf8proc_category(first);
        bool letter_mark_or_number =
            category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
        return letter_mark_or_number ? TS_WORD : TS_SYMBOL;
    }
    if (token.length > 1 && token.data[1] != first && (first == '@' || first == '$'))
        return first == '@' ? TS_HANDLE : TS_CASHTAG;
    return ts_text_is(token, TS_URL_TOKEN) ? TS_URL : TS_SYMBOL;
}

bool ts_token_list_add(ts_token_list *list, ts_text text, uint64_t hash, uint32_t key) {
    ts_token token = {hash, list->text.count, (uint32_t)text.length, key};
    return ts_bytes_append(&list->text, text.data, text.length) && TS_PUSH(list->tokens, token);
}

void ts_token_list_free(ts_token_list *list) {
    free(list->tokens.at);
    free(list->text.at);
    *list = (ts_token_list){0};
}
