/* AdaGrad's work on batches of rows, split by feature into two lanes. No feature is in both, so
 * two threads can update them at once and get just what one thread would. */
#ifndef TS_TRAIN_LANES_H
#define TS_TRAIN_LANES_H

#include "train/feature_space.h"

/* As many as let one cache line carry a lane's share of a two-class batch to the other lane. */
enum { TS_BATCH_ROWS = 14 };

typedef enum { TS_TOKEN_LANE, TS_NGRAM_LANE, TS_LANES } ts_lane_kind;

/* One lane's features of some rows. */
typedef struct {
    size_t row_count;
    ts_example examples[TS_BATCH_ROWS];
    size_t ends[TS_BATCH_ROWS]; /* of each row's parts */
    TS_ARRAY(ts_part) parts;
} ts_batch;

typedef struct {
    const ts_features *features;
    ts_lane_kind kind;
    TS_ARRAY(uint32_t) terms;  /* of the rows being loaded */
    TS_ARRAY(uint32_t) others; /* those of them that have parts besides their own */
    /* For each term that recurs, worked out once: the number of those parts, then the parts. */
    TS_ARRAY(ts_part) known_parts;
    uint32_t *known_at; /* by term */
} ts_lane;

/* Each returns false when memory runs out. Call ts_lane_free() in any case. */
bool ts_lane_init(ts_lane *lane, const ts_features *features, ts_lane_kind kind);
/* Loads the first of the rows, and has the ones after them fetched for later calls. */
bool ts_lane_load(ts_lane *lane, ts_rows rows, ts_batch *batch);
void ts_lane_free(ts_lane *lane);

/* Readies the features from `first` up to `end` for their first update. */
void ts_start_weights(ts_features *features, size_t first, size_t end);

/* Writes the batch's share of each row's outputs, before the row's scale. */
void ts_batch_predict(const ts_features *features, const ts_batch *batch, float *sums);

/* Takes a step against each row's gradient by its sums, while fetching the weights of `next`. */
void ts_batch_update(const ts_features *features, const ts_batch *batch, const float *gradients,
                     const ts_batch *next);

#endif
