/* Any bytes give valid tokens without white space, and the same answer with and without the cache.
 */
#include "tweetsent.h"

#include <stdlib.h>
#include <utf8proc.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
    if (!condition)
        abort();
}

static void check_token(ts_text token) {
    require(token.length > 0);
    for (size_t at = 0; at < token.length;) {
        int32_t character;
        utf8proc_ssize_t length = utf8proc_iterate(
            (const uint8_t *)token.data + at, (utf8proc_ssize_t)(token.length - at), &character);
        require(length > 0);
        utf8proc_category_t category = utf8proc_category(character);
        require(category < UTF8PROC_CATEGORY_ZS || category > UTF8PROC_CATEGORY_CC);
        at += (size_t)length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ts_classifier *classifier; /* kept, so that its cache fills */
    if (!classifier)
        classifier = ts_classifier_new(ts_model_builtin(NULL), NULL, NULL);

    ts_text text = {(const char *)data, size};
    ts_prediction cached;
    require(ts_classify(classifier, &text, 1, &cached, NULL, NULL));
    const ts_explanation *why = ts_explain(classifier, text, NULL);
    require(why && why->prediction.label == cached.label);
    require(cached.label == TS_NO_TEXT ||
            (why->prediction.value == cached.value && cached.value >= 0 && cached.value <= 1));
    for (size_t i = 0; i < why->token_count; i++)
        check_token(why->tokens[i].text);
    return 0;
}
