/* A hashed table forgets which words its n-grams were. This finds the text of the strongest ones
 * again, so that a model can show them. */
#ifndef TS_TRAIN_PHRASES_H
#define TS_TRAIN_PHRASES_H

#include "train/feature_space.h"

/* Adds the phrases to an empty list, each with its slot as its key. */
bool ts_find_phrases(const ts_features *features, ts_token_list *phrases, ts_error *error);

#endif
