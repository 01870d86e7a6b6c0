/* One batch of rows for AdaGrad, split by feature into two lanes. No feature is in both, so two
 * threads can update them at once and get just what one thread would. */
#ifndef TS_TRAIN_LANES_H
#define TS_TRAIN_LANES_H

#include "train/feature_space.h"

enum { TS_ONLINE_BATCH = 128 };

typedef enum { TS_TOKEN_LANE, TS_NGRAM_LANE, TS_LANES } ts_lane_kind;

typedef struct {
    const ts_features *features;
    ts_lane_kind kind;

    size_t row_count;
    ts_example examples[TS_ONLINE_BATCH];
    size_t ends[TS_ONLINE_BATCH]; /* of each row's parts */
    TS_ARRAY(ts_part) parts;

    TS_ARRAY(uint32_t) keys, slots;
    /* The parts of common terms, worked out once. */
    uint32_t *known_at; /* by term: its place in known_parts, or 0 */
    TS_ARRAY(ts_part) known_parts;
} ts_lane;

/* Each returns false when memory runs out. Call ts_lane_free() in any case. */
bool ts_lane_init(ts_lane *lane, const ts_features *features, ts_lane_kind kind);
/* Gathers `count` rows, and has the `ahead` rows after them fetched for the next call. */
bool ts_lane_load(ts_lane *lane, const uint32_t *rows, size_t count, size_t ahead);
void ts_lane_free(ts_lane *lane);

/* Writes the lane's share of each row's outputs, before the row's scale. */
void ts_lane_predict(const ts_lane *lane, float *sums);

/* Takes a step against each row's gradient by its sums. */
void ts_lane_update(const ts_lane *lane, const float *gradients, float learning_rate, float penalty);

#endif
