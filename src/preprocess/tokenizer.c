#include "preprocess/tokenizer.h"

#include "preprocess/characters.h"
#include "preprocess/clean.h"
#include "preprocess/grammar.h"
#include "preprocess/normalize.h"
#include "preprocess/shortcut.h"
#include "preprocess/vocabulary.h"
#include "support/error.h"
#include "support/text.h"

#include <libstemmer.h>

struct ts_tokenizer {
    ts_options options;
    ts_grammar *grammar;        /* compiled when the first chunk needs it */
    struct sb_stemmer *stemmer; /* or NULL */
    ts_vocabulary stop_words;   /* empty when they are kept */
    ts_vocabulary negation;     /* the words that start or end one, keyed by that flag */
    ts_bytes cleaned;
    ts_spelling spelling;
};

static bool stem(ts_tokenizer *tokenizer, ts_text *word) {
    if (!tokenizer->stemmer)
        return true;
    const sb_symbol *stemmed =
        sb_stemmer_stem(tokenizer->stemmer, (const sb_symbol *)word->data, (int)word->length);
    if (!stemmed)
        return false;
    size_t length = (size_t)sb_stemmer_length(tokenizer->stemmer);
    if (length > 0 && length <= TS_MAX_TOKEN_BYTES)
        *word = (ts_text){(const char *)stemmed, length};
    return true;
}

static uint32_t negation_flags_of_word(const ts_tokenizer *tokenizer, ts_text word, uint64_t hash) {
    if (!tokenizer->options.negation)
        return 0;
    uint32_t id = ts_vocabulary_find(&tokenizer->negation, hash);
    if (id != TS_ABSENT)
        return tokenizer->negation.list.tokens.at[id].key;
    bool contracted = word.length > 3 && memcmp(word.data + word.length - 3, "n't", 3) == 0;
    return contracted ? TS_NEGATES : TS_NEGATABLE;
}

static uint32_t key_of(const ts_tokenizer *tokenizer, ts_text token, uint64_t hash) {
    ts_token_kind kind = ts_kind_of(token);
    uint32_t key = (uint32_t)(hash >> 16) & ~(uint32_t)TS_KEY_FLAGS;
    if (kind == TS_WORD)
        return key | negation_flags_of_word(tokenizer, token, hash);
    if (kind != TS_SYMBOL)
        return 0x9e3779b8U * kind;
    bool inside_clause = token.length == 1 && strchr("\"'*&/-", token.data[0]);
    return inside_clause ? key : key | TS_ENDS_NEGATION;
}

static bool add_token(const ts_tokenizer *tokenizer, ts_text token, ts_token_list *out) {
    uint64_t hash = ts_hash(token);
    return ts_token_list_add(out, token, hash, key_of(tokenizer, token, hash));
}

static bool is_dropped(const ts_tokenizer *tokenizer, ts_text word) {
    if (!tokenizer->options.retweet_marks && ts_text_is(word, "rt"))
        return true;
    if (tokenizer->options.stop_words)
        return false;
    uint64_t hash = ts_hash(word);
    return ts_vocabulary_find(&tokenizer->stop_words, hash) != TS_ABSENT &&
           negation_flags_of_word(tokenizer, word, hash) != TS_NEGATES;
}

static bool add_word(ts_tokenizer *tokenizer, ts_text span, ts_token_list *out) {
    for (ts_text rest = ts_normalize_word(span, &tokenizer->spelling); rest.length;) {
        ts_text word = ts_text_take(&rest, ' ');
        if (word.length && !is_dropped(tokenizer, word) &&
            !(stem(tokenizer, &word) && add_token(tokenizer, word, out)))
            return false;
    }
    return true;
}

static bool add_hashtag(ts_tokenizer *tokenizer, ts_text span, ts_token_list *out) {
    for (size_t at = 1; at < span.length; at += at < span.length && span.data[at] == '_') {
        ts_text word = {span.data + at, span.length - at};
        if (tokenizer->options.split_hashtags)
            word.length = ts_hashtag_word_length(word);
        if (!add_word(tokenizer, word, out))
            return false;
        at += word.length;
    }
    return true;
}

/* Fails only when memory runs out. */
static bool add_span(ts_tokenizer *tokenizer, ts_span span, ts_token_list *out) {
    const ts_options *keep = &tokenizer->options;
    ts_spelling *spelling = &tokenizer->spelling;
    switch (span.kind) {
    case TS_SPAN_WORD:
        return add_word(tokenizer, span.text, out);
    case TS_SPAN_HASHTAG:
        return add_hashtag(tokenizer, span.text, out);
    case TS_SPAN_URL:
        return !keep->urls || add_token(tokenizer, ts_text_of(TS_URL_TOKEN), out);
    case TS_SPAN_HANDLE:
    case TS_SPAN_CASHTAG:
        return !(span.kind == TS_SPAN_HANDLE ? keep->handles : keep->cashtags) ||
               add_token(tokenizer, ts_normalize_name(span.text, spelling), out);
    case TS_SPAN_EMOTICON:
        return add_token(tokenizer,
                         ts_normalize_emoticon(span.text, keep->merge_emoticons, spelling), out);
    case TS_SPAN_PUNCTUATION:
        return !keep->punctuation || add_token(tokenizer, ts_normalize_punctuation(span.text), out);
    default:
        return add_token(tokenizer, span.text, out);
    }
}

bool ts_tokenize_by_grammar(ts_tokenizer *tokenizer, ts_text chunk, ts_token_list *out,
                            ts_error *error) {
    if (!tokenizer->grammar && !(tokenizer->grammar = ts_grammar_new(error)))
        return false;
    if (!ts_clean(chunk, &tokenizer->cleaned))
        return ts_fail_memory(error);
    ts_text text = {tokenizer->cleaned.at, tokenizer->cleaned.count};
    ts_span span;
    for (size_t at = 0; ts_grammar_next(tokenizer->grammar, text, &at, &span, error);) {
        if (span.kind == TS_SPAN_NONE)
            return true;
        if (!add_span(tokenizer, span, out))
            return ts_fail_memory(error);
    }
    return false;
}

bool ts_tokenize_chunk(ts_tokenizer *tokenizer, ts_text chunk, ts_token_list *out,
                       ts_error *error) {
    ts_span spans[TS_MOST_PLAIN_SPANS];
    size_t count = ts_split_plain_chunk(chunk, spans);
    for (size_t i = 0; i < count; i++)
        if (!add_span(tokenizer, spans[i], out))
            return ts_fail_memory(error);
    return count > 0 || ts_tokenize_by_grammar(tokenizer, chunk, out, error);
}

bool ts_check_text_length(ts_text text, ts_error *error) {
    return text.length <= TS_MAX_TEXT_BYTES ||
           ts_fail(error, TS_ERROR_LIMIT, "a text is longer than 1 MiB; pass one tweet at a time");
}

bool ts_tokenize_text(ts_tokenizer *tokenizer, ts_text text, ts_token_list *out, ts_error *error) {
    if (!ts_check_text_length(text, error))
        return false;
    for (size_t start = 0, end; start < text.length; start = end) {
        end = start + 1;
        if (ts_is_blank(text.data[start]))
            continue;
        while (end < text.length && !ts_is_blank(text.data[end]) &&
               !(end + 2 < text.length && ts_starts_chunk(text.data + end)))
            end++;
        if (!ts_tokenize_chunk(tokenizer, (ts_text){text.data + start, end - start}, out, error))
            return false;
    }
    return true;
}

/* Adds each word's stem too, because a token's flags go by its final text. */
static bool read_word_list(ts_tokenizer *tokenizer, ts_text list, uint32_t flags,
                           ts_vocabulary *words, ts_error *error) {
    while (list.length) {
        ts_text line = ts_text_take(&list, '\n');
        while (line.length && line.data[0] != '#') {
            ts_text word = ts_text_take(&line, ' '), stemmed = word;
            if (flags && !stem(tokenizer, &stemmed))
                return ts_fail_memory(error);
            if (ts_vocabulary_add(words, word, ts_hash(word), flags, error) == TS_ABSENT ||
                ts_vocabulary_add(words, stemmed, ts_hash(stemmed), flags, error) == TS_ABSENT)
                return false;
        }
    }
    return true;
}

static bool set_up(ts_tokenizer *tokenizer, const ts_word_lists *lists, ts_error *error) {
    const ts_options *options = &tokenizer->options;
    if (strcmp(options->stem, "none") != 0 &&
        !(tokenizer->stemmer = sb_stemmer_new(options->stem, "UTF_8")))
        return ts_fail(error, TS_ERROR_ARGUMENT,
                       "there is no stemmer for \"%s\"; name a Snowball language, such as english",
                       options->stem);
    return read_word_list(tokenizer, lists->negations, TS_NEGATES, &tokenizer->negation, error) &&
           read_word_list(tokenizer, lists->contrasts, TS_ENDS_NEGATION, &tokenizer->negation,
                          error) &&
           (options->stop_words ||
            read_word_list(tokenizer, lists->stop_words, 0, &tokenizer->stop_words, error));
}

ts_tokenizer *ts_tokenizer_new(const ts_options *options, const ts_word_lists *lists,
                               ts_error *error) {
    ts_tokenizer *tokenizer = calloc(1, sizeof *tokenizer);
    if (!tokenizer) {
        ts_fail_memory(error);
        return NULL;
    }
    tokenizer->options = *options;
    if (set_up(tokenizer, lists, error))
        return tokenizer;
    ts_tokenizer_free(tokenizer);
    return NULL;
}

void ts_tokenizer_free(ts_tokenizer *tokenizer) {
    if (!tokenizer)
        return;
    ts_grammar_free(tokenizer->grammar);
    sb_stemmer_delete(tokenizer->stemmer);
    ts_vocabulary_free(&tokenizer->stop_words);
    ts_vocabulary_free(&tokenizer->negation);
    free(tokenizer->cleaned.at);
    free(tokenizer);
}
