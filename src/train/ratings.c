#include "train/ratings.h"

#include "preprocess/characters.h"
#include "preprocess/tokenizer.h"
#include "support/embed.h"
#include "support/error.h"
#include "support/text.h"

TS_EMBED(emoji, "config/ratings/emoji.txt")
TS_EMBED(emoji_emotion, "config/ratings/emoji-emotion.txt")
TS_EMBED(vader, "config/ratings/vader.txt")
TS_EMBED(afinn, "config/ratings/afinn.txt")
TS_EMBED(english, "config/ratings/english.txt")
TS_EMBED(connotations, "config/ratings/connotations.txt")
TS_EMBED(arabic, "config/ratings/arabic.txt")
TS_EMBED(dutch, "config/ratings/dutch.txt")
TS_EMBED(french, "config/ratings/french.txt")
TS_EMBED(german, "config/ratings/german.txt")
TS_EMBED(hindi, "config/ratings/hindi.txt")
TS_EMBED(indonesian, "config/ratings/indonesian.txt")
TS_EMBED(italian, "config/ratings/italian.txt")
TS_EMBED(portuguese, "config/ratings/portuguese.txt")
TS_EMBED(russian, "config/ratings/russian.txt")
TS_EMBED(spanish, "config/ratings/spanish.txt")
TS_EMBED(turkish, "config/ratings/turkish.txt")

/* A list is loaded when its language's commonest words make up enough of the corpus. */
static const struct {
    ts_text (*text)(void);
    const char *common_words; /* NULL for lists that suit any corpus */
} LISTS[TS_RATING_LISTS] = {
    {emoji, NULL},
    {emoji_emotion, NULL},
    {vader, NULL},
    {afinn, NULL},
    {english, NULL},
    {connotations, NULL},
    {arabic, "في من على ان أن مع عن ما هذا الله"},
    {dutch, "het een ik niet van voor ook maar dat zijn"},
    {french, "le les et des est pour une dans pas sur"},
    {german, "und der das ich ist nicht ein mit auf für"},
    {hindi, "hai ki ko nahi bhi aur है की में को"},
    {indonesian, "yang dan ini itu yg tidak aku dengan ada untuk"},
    {italian, "che il di è per sono della più anche gli"},
    {portuguese, "não é um uma com eu em muito pra mais"},
    {russian, "и в не на что я с как это а"},
    {spanish, "el y los las por pero muy una del es"},
    {turkish, "bir ve bu için çok ama ile gibi daha değil"},
};

static const double LEAST_SHARE_OF_COMMON_WORDS = 0.01;

static bool suits_corpus(const char *common_words, const ts_job *job,
                         const ts_frequencies *frequencies, double token_total) {
    double count = 0;
    for (ts_text words = ts_text_of(common_words); words.length;) {
        uint32_t id =
            ts_vocabulary_find(&job->dataset->vocabulary, ts_hash(ts_text_take(&words, ' ')));
        count += id == TS_ABSENT ? 0 : (double)ts_token_frequency(frequencies, id);
    }
    return count > LEAST_SHARE_OF_COMMON_WORDS * token_total;
}

/* Such as "-2" or "1.5". */
static int8_t read_tenths(ts_text number) {
    int tenths = 0, place = 10;
    for (size_t i = 0; i < number.length; i++)
        if (ts_is_digit(number.data[i])) {
            tenths += place * (number.data[i] - '0');
            place /= 10;
        }
    return (int8_t)(number.data[0] == '-' ? -tenths : tenths);
}

typedef struct {
    ts_ratings *ratings;
    ts_tokenizer *tokenizer;
    ts_token_list tokens;
} loading;

static ts_rating *entry_of(ts_ratings *ratings, ts_text term, ts_error *error) {
    uint32_t id = ts_vocabulary_add(&ratings->terms, term, ts_hash(term), 0, error);
    if (id == ratings->values.count && !TS_PUSH(ratings->values, (ts_rating){{0}})) {
        ts_fail_memory(error);
        return NULL;
    }
    return id == TS_ABSENT ? NULL : &ratings->values.at[id];
}

/* Terms go through the tokenizer, so that they are spelled as the corpus's tokens are. */
static bool add_term(loading *load, ts_text term, size_t list, int8_t tenths, ts_error *error) {
    bool is_stem = term.data[term.length - 1] == '*';
    term.length -= is_stem;
    ts_token_list_clear(&load->tokens);
    if (!ts_tokenize_text(load->tokenizer, term, &load->tokens, error))
        return false;
    if (load->tokens.tokens.count != 1)
        return true;
    ts_skeleton skeleton;
    ts_skeleton_of(ts_token_text(&load->tokens, 0), &skeleton);
    if (skeleton.length == 0)
        return true;
    char sign[TS_STEM_SIGN_BYTES];
    ts_text key = {skeleton.bytes, skeleton.length};
    if (is_stem && key.length + 1 >= sizeof sign) {
        skeleton.bytes[key.length++] = '*';
        if (!entry_of(load->ratings, ts_stem_sign(key, sign), error))
            return false;
    }
    ts_rating *rating = entry_of(load->ratings, key, error);
    if (!rating)
        return false;
    int8_t *stored = &rating->tenths[list];
    *stored = (int8_t)(*stored ? (*stored + tenths) / 2 : tenths); /* spellings that merged */
    return true;
}

static bool add_list(loading *load, size_t list, ts_error *error) {
    for (ts_text text = LISTS[list].text(); text.length;) {
        ts_text line = ts_text_take(&text, '\n');
        if (line.length == 0 || line.data[0] == '#')
            continue;
        int8_t tenths = read_tenths(ts_text_take(&line, '\t'));
        while (line.length) {
            ts_text term = ts_text_take(&line, ' ');
            if (term.length && !add_term(load, term, list, tenths, error))
                return false;
        }
    }
    return true;
}

bool ts_ratings_load(ts_ratings *ratings, const ts_job *job, const ts_frequencies *frequencies,
                     ts_error *error) {
    double token_total = 0;
    for (size_t i = 0; i < job->rows.count; i++)
        token_total += (double)ts_row_at(job->dataset, job->rows.at[i]).count;
    loading load = {ratings, .tokenizer = ts_tokenizer_new(&job->info.options, &job->lists, error)};
    bool ok = load.tokenizer != NULL;
    for (size_t list = 0; ok && list < TS_RATING_LISTS; list++)
        if (!LISTS[list].common_words ||
            suits_corpus(LISTS[list].common_words, job, frequencies, token_total))
            ok = add_list(&load, list, error);
    ts_tokenizer_free(load.tokenizer);
    ts_token_list_free(&load.tokens);
    return ok;
}

void ts_ratings_free(ts_ratings *ratings) {
    ts_vocabulary_free(&ratings->terms);
    free(ratings->values.at);
}

static const void *find_term(const void *context, uint64_t hash) {
    const ts_ratings *ratings = context;
    uint32_t id = ts_vocabulary_find(&ratings->terms, hash);
    return id == TS_ABSENT ? NULL : &ratings->values.at[id];
}

const ts_rating *ts_rating_of(const ts_ratings *ratings, const ts_skeleton *skeleton) {
    return ratings->values.count ? ts_match_term(skeleton, find_term, ratings) : NULL;
}
