/* Looks for a token or two that all but decide the label, as the smileys do in a corpus that was
 * labelled by them. */
#ifndef TS_VALIDATE_GIVEAWAYS_H
#define TS_VALIDATE_GIVEAWAYS_H

#include "preprocess/dataset.h"

typedef struct {
    size_t count; /* 0 when there are none */
    uint32_t ids[TS_MAX_GIVEAWAYS];
    double accuracy;
} ts_giveaways;

/* False when memory runs out. */
bool ts_find_giveaways(const ts_dataset *dataset, ts_rows rows, ts_giveaways *found);

#endif
