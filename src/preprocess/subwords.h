/* What a token has in common with others: its character n-grams, and the rated term it matches. */
#ifndef TS_PREPROCESS_SUBWORDS_H
#define TS_PREPROCESS_SUBWORDS_H

#include "preprocess/token.h"

enum { TS_MAX_SUBWORDS = 4 * (TS_MAX_TOKEN_CHARACTERS + 1) };

typedef struct {
    char bytes[TS_MAX_TOKEN_BYTES + 1];
    size_t length;
} ts_skeleton;

/* The token without accents, Arabic vowel marks and skin tones. Empty for a handle, a number and
 * the like, whose spelling says nothing about sentiment. */
void ts_skeleton_of(ts_text token, ts_skeleton *skeleton);

/* Writes the slots of its runs of 2 to 5 characters, edges included, and returns their number. */
size_t ts_subword_slots(const ts_skeleton *skeleton, unsigned bits, uint32_t *slots);

/* The value of each of `count` subwords, where the token itself has the value 1. */
float ts_subword_value(size_t count);

/* Beside each stem, a table of terms holds this sign of how the stem starts, with no rating. It
 * spares most words a search for each of their prefixes. The stem has at least four bytes. */
enum { TS_STEM_SIGN_BYTES = 5 };
ts_text ts_stem_sign(ts_text stem, char buffer[TS_STEM_SIGN_BYTES]);

/* Answers NULL for a term that `terms` lacks. A term that ends in '*' is a stem. */
typedef const void *(*ts_find_term)(const void *terms, uint64_t hash);

/* Finds the skeleton itself or else its longest stem, also when it is stretched or follows an
 * Arabic particle. */
const void *ts_match_term(const ts_skeleton *skeleton, ts_find_term find, const void *terms);

#endif
