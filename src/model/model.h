/* A model is a view of the bytes of its file. docs/model-format.md describes them. */
#ifndef TS_MODEL_MODEL_H
#define TS_MODEL_MODEL_H

#include "model/dictionary.h"
#include "model/polynomial.h"
#include "preprocess/word_lists.h"

typedef enum {
    TS_SECTION_NOTES,
    TS_SECTION_STOP_WORDS,
    TS_SECTION_NEGATIONS,
    TS_SECTION_CONTRASTS,
    TS_SECTION_NUMBERS,
    TS_SECTION_TOKENS,
    TS_SECTION_RATINGS,
    TS_SECTION_PHRASES,
    TS_SECTION_SUBWORDS,
    TS_SECTION_NGRAMS,
    TS_SECTION_COUNT
} ts_section;

/* Hashed weights of one byte for each output; no codes when the features are not in use. */
typedef struct {
    const int8_t *codes;
    unsigned bits;
} ts_weight_table;

typedef enum { TS_STORED_IN_PROGRAM, TS_STORED_IN_TABLE, TS_STORED_IN_MAPPING } ts_storage;

typedef TS_ARRAY(const char *) ts_names;

struct ts_model {
    ts_model_info info;
    ts_word_lists lists;
    ts_dictionary tokens;

    /* N-gram features */
    size_t output_count;
    double unit; /* what a stored weight of 1 is worth */
    const double *bias;
    ts_dictionary ratings, phrases;
    ts_weight_table subwords, ngrams;

    /* Frequency features */
    const double *centre, *spread; /* of each sum */
    ts_polynomial polynomial;

    ts_text bytes;
    ts_storage storage;
    ts_names class_names, corpora, base_corpora, term_names;
    ts_bytes term_name_text;
};

/* What a trainer has learned, ready to be laid out as a file. */
typedef struct {
    ts_model_info info; /* its options, classes, corpora and training_rows */
    ts_word_lists lists;
    ts_bytes sections[TS_SECTION_COUNT]; /* from TS_SECTION_NUMBERS on */
} ts_model_draft;

ts_model *ts_model_from_draft(ts_model_draft *draft, ts_error *error);
void ts_model_draft_free(ts_model_draft *draft);

/* For a model fresh from a draft, before anyone else sees it. */
void ts_model_record_validation(ts_model *model, size_t rows, double result);

/* Takes over the bytes, even when it fails. */
ts_model *ts_model_open(ts_text bytes, ts_storage storage, ts_error *error);

#endif
