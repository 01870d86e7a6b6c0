#include "fixtures.h"
#include "suite.h"

#include "preprocess/characters.h"
#include "preprocess/shortcut.h"
#include "preprocess/tokenizer.h"
#include "support/random.h"

#define COURSE                                                                                     \
    "retweet-marks=false urls=false handles=false cashtags=false punctuation=false "               \
    "stop-words=false stem=english negation=false split-hashtags=false merge-emoticons=false"

static const struct {
    const char *text, *tokens, *settings;
} CASES[] = {
    {"Lovely day, isn’t it?", "lovely day , isn't it_NEG ?", ""},
    {"RT @Ann_Lee: $TSLA up 4.5% #BigWin", "rt @ann_lee : $tsla up 4.5 % big win", ""},
    {"@ann.bsky.social hi ann@example.com", "@ann.bsky.social hi ann @ <url>", ""},
    {"#WorstServiceEver #USAToday #so_sad #Top10 #gr8 #1",
     "worst service ever usa today so sad top 10 gr8 # 1", ""},

    {"see “https://example.com/a1”awful", "see \" <url> \" awful", ""},
    {"look https://example.com/a what a mess", "look <url> what a mess", ""},
    {"(www.example.org/a?b=1). bit.ly/x9 http://t.co/a:)", "( <url> ) . <url> <url> :)", ""},
    {"so sad.me too", "so sad . me too", ""},

    {"fun :P fun :p", "fun :P fun :P", ""},
    {":-) :))) :((( ;D xDDD >:( </3 :'( (:", ":) :) :( ;D XD >:( </3 :'( (:", ""},
    {"^_^ -_- T_T -____- >.< o.O", "^_^ -_- T_T -_- >.< O.O", ""},
    {"verdict:pathetic", "verdict : pathetic", ""},
    {"(gate 8) closed at 10:30", "( gate 8 ) closed at 10:30", ""},
    {"good |bad gate:900", "good | bad gate : 900", ""},
    {"wait..\n.....what!!!!", "wait ... ... what !!", ""},

    {"new job 👩🏽\u200d🚒 yay", "new job 👩🏽\u200d🚒 yay", ""},
    {"go 🇧🇷🇯🇵 go", "go 🇧🇷 🇯🇵 go", ""},
    {"❤\ufe0f❤ 😂😂 1\ufe0f\u20e3 Good™", "❤ ❤ 😂 😂 1\u20e3 good ™", ""},

    {"order 73920184655 lost", "order 73920184655 lost", ""},
    {"lost 300 - 1200 points", "lost 300 - 1200 points", ""},
    {"paid 1000000 for it", "paid 1000000 for it", ""},
    {"goooooood GOooOoD", "goood goood", ""},

    {"tea &amp; cake &lt;3 &amp;lt;3 &#128512; &#x41; &bogus;", "tea & cake <3 <3 😀 a & bogus ;",
     ""},
    {"don\\u2019t go\\u002c \\ud83d\\ude00 \\ud83d \\u12", "don't go_NEG , 😀 \\ u12", ""},
    {"I`m fine \u200d day go\u00adod\u200b a\u00a0b", "i'm fine day good a b", ""},
    {"𝐠𝐫𝐞𝐚𝐭 ｇｒｅａｔ！ ﬁne Straße cafe\u0301", "great great ! fine strasse café", ""},
    {"caf\xe9 shut\x7fnow", "caf shut now", ""},

    {"#மகிழ்ச்சி", "மகிழ்ச்சி", ""},
    {"बहुत अच्छा #खुशी", "बहुत अच्छा खुशी", ""},
    {"جميـــل ОТЛИЧНО l'énergie", "جميل отлично l' énergie", ""},
    {"(:😂😂é🏳\ufe0f\u200d🌈👍🏽x か\u3099ー",
     "(: 😂 😂 é 🏳\u200d🌈 👍🏽 x が ー", ""},
    {"很好ok ดีมากเลย", "很 好 ok ดี ม า ก เล ย", ""},
    {"ດີໃຈ ល្អណាស់ ကောင်းတယ်", "ດີ ໃຈ ល្ អ ណា ស់ ကော င်း တ ယ်", ""},

    {"can't go :( 😡 home", "can't go_NEG :( 😡 home", ""},
    {"not a very good day", "not a_NEG very_NEG good_NEG day", ""},
    {"not cheap but good. no, fine", "not cheap_NEG but good . no , fine", ""},
    {"not the best", "not best_NEG", "stop-words=false"},
    {"nothing works", "noth work_NEG", "stem=english"},

    {"RT @ann: I am not loving #SunnyDays, $ABC http://t.co/a :-) :) :(((",
     "love sunnyday :-) :) :(", COURSE},
    {" \t ", "", ""},
};

static ts_tokenizer *tokenizer_with(const char *settings) {
    ts_options options = options_with(settings);
    ts_word_lists lists = ts_default_word_lists();
    ts_tokenizer *tokenizer = ts_tokenizer_new(&options, &lists, NULL);
    ck_assert_ptr_nonnull(tokenizer);
    return tokenizer;
}

static char *join(const ts_token_list *list) {
    ts_bytes joined = {0};
    uint32_t scope = 0;
    bool ok = ts_bytes_format(&joined, "%s", "");
    for (size_t i = 0; ok && i < list->tokens.count; i++) {
        ts_text token = ts_token_text(list, i);
        ok = ts_bytes_format(&joined, "%s%.*s%s", i ? " " : "", (int)token.length, token.data,
                             ts_step_negation(&scope, list->tokens.at[i].key) ? "_NEG" : "");
    }
    if (!ok)
        ck_abort();
    return joined.at;
}

static void expect_tokens(ts_text text, const char *settings, const char *expected) {
    ts_tokenizer *tokenizer = tokenizer_with(settings);
    ts_token_list list = {0};
    ck_assert(ts_tokenize_text(tokenizer, text, &list, NULL));
    char *joined = join(&list);
    if (expected)
        ck_assert_str_eq(joined, expected);
    free(joined);
    ts_token_list_free(&list);
    ts_tokenizer_free(tokenizer);
}

START_TEST(finds_the_expected_tokens) {
    expect_tokens(ts_text_of(CASES[_i].text), CASES[_i].settings, CASES[_i].tokens);
}

/* Near the limit on a text's length, a quadratic pattern would run into the suite's time-out. */
static const struct {
    const char *start, *repeated, *tokens;
} RUNS[] = {
    {"g", "o", "gooo"},    {"", ".", "..."},
    {":", "(", ":("},      {"https://example.com/q", "?", "<url> ??"},
    {"", "x.", NULL},      {"", "😂", NULL},
    {"a", "\u0301", NULL}, {"a", "\u0301\u0323", NULL},
    {"", "1,", NULL},      {"#", "aB", NULL},
    {"", "a'", NULL},      {"", "&amp;", "&&"},
    {"", "a-", NULL},      {"", "www.?", NULL},
    {"", "#1", NULL},      {"", "👩\u200d", NULL},
    {"", "好", NULL},      {"-", "_", "- __"},
    {"", "@", "@@"},       {"", "ﷺ", NULL},
};

START_TEST(takes_long_runs_in_linear_time) {
    ts_bytes text = {0};
    bool ok = ts_bytes_format(&text, "%s", RUNS[_i].start);
    while (ok && text.count < TS_MAX_TEXT_BYTES - 16)
        ok = ts_bytes_append(&text, RUNS[_i].repeated, strlen(RUNS[_i].repeated));
    ck_assert(ok);
    expect_tokens((ts_text){text.at, text.count}, "", RUNS[_i].tokens);
    free(text.at);
}

static bool is_clean_token(ts_text token) {
    for (size_t at = 0; at < token.length;) {
        utf8proc_category_t category = utf8proc_category(ts_next_character(token, &at));
        if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CC)
            return false; /* invalid UTF-8 reads as a space too */
    }
    return token.length > 0 && token.length <= TS_MAX_TOKEN_BYTES;
}

static const char *const SETTINGS[] = {"", COURSE};

START_TEST(never_yields_white_space_or_invalid_utf8) {
    ts_tokenizer *tokenizer = tokenizer_with(SETTINGS[_i]);
    ts_token_list list = {0};
    ts_bytes text = {0};
    for (uint64_t random = 1; text.count < 500000;)
        append_random_text(&random, &text);
    ck_assert(ts_tokenize_text(tokenizer, (ts_text){text.at, text.count}, &list, NULL));
    ck_assert_uint_gt(list.tokens.count, 10000);
    for (size_t i = 0; i < list.tokens.count; i++) {
        ts_text token = ts_token_text(&list, i);
        if (!is_clean_token(token))
            ck_abort_msg("bad token \"%.*s\"", (int)token.length, token.data);
    }
    free(text.at);
    ts_token_list_free(&list);
    ts_tokenizer_free(tokenizer);
}

static void compare_with_grammar(ts_tokenizer *tokenizer, ts_text chunk) {
    ts_token_list quick = {0}, full = {0};
    if (!ts_tokenize_chunk(tokenizer, chunk, &quick, NULL) ||
        !ts_tokenize_by_grammar(tokenizer, chunk, &full, NULL))
        ck_abort();
    char *quick_tokens = join(&quick), *full_tokens = join(&full);
    if (strcmp(quick_tokens, full_tokens) != 0)
        ck_abort_msg("%.*s: \"%s\" by the shortcut, \"%s\" by the grammar", (int)chunk.length,
                     chunk.data, quick_tokens, full_tokens);
    free(quick_tokens);
    free(full_tokens);
    ts_token_list_free(&quick);
    ts_token_list_free(&full);
}

/* Every chunk of up to four of these pieces, and random longer ones. */
START_TEST(the_shortcut_never_changes_a_token) {
    static const char *const PIECES[] = {"",  "@", "a", "I", "D",  "x",  "o",   "T",   "3",
                                         "_", ".", ",", "!", "?",  ":",  "/",   "-",   "'",
                                         "s", "(", ")", "*", "\"", "qu", "www", "com", "http://"};
    const size_t count = TS_COUNT_OF(PIECES), short_ones = count * count * count * count;
    ts_tokenizer *tokenizer = tokenizer_with("");
    size_t shortcuts = 0;
    uint64_t random = 1;
    for (size_t choice = 1; choice < 2 * short_ones; choice++) {
        char buffer[128], *end = buffer;
        size_t rest =
            choice < short_ones ? choice : 1 + (ts_random_next(&random) >> (16 + choice % 24));
        for (; rest > 0; rest /= count)
            end = stpcpy(end, PIECES[rest % count]);
        ts_text chunk = {buffer, (size_t)(end - buffer)};
        ts_span spans[TS_MOST_PLAIN_SPANS];
        if (ts_split_plain_chunk(chunk, spans)) {
            compare_with_grammar(tokenizer, chunk);
            shortcuts++;
        }
    }
    ck_assert_uint_gt(shortcuts, 100000);
    ts_tokenizer_free(tokenizer);
}

START_TEST(refuses_an_unknown_stemmer) {
    ts_options options = options_with("stem=klingon");
    ts_word_lists lists = ts_default_word_lists();
    ts_error error;
    ck_assert_ptr_null(ts_tokenizer_new(&options, &lists, &error));
    ck_assert_ptr_nonnull(strstr(error.message, "klingon"));
}

void add_tests(TCase *tests) {
    add_table_test(tests, finds_the_expected_tokens, CASES);
    add_table_test(tests, takes_long_runs_in_linear_time, RUNS);
    add_table_test(tests, never_yields_white_space_or_invalid_utf8, SETTINGS);
    tcase_add_test(tests, the_shortcut_never_changes_a_token);
    tcase_add_test(tests, refuses_an_unknown_stemmer);
}
