/* Scratch memory whose pieces never move. All zero is an empty arena. */
#ifndef TS_RECORDS_ARENA_H
#define TS_RECORDS_ARENA_H

#include "support/array.h"
#include "tweetsent.h"

typedef struct {
    TS_ARRAY(char *) chunks;
    char *next;
    size_t left;
} ts_arena;

/* NULL when memory runs out. */
char *ts_arena_take(ts_arena *arena, size_t size);
/* Points `text` at a copy, which a NUL follows. False when memory runs out. */
bool ts_arena_keep(ts_arena *arena, ts_text *text);
/* Leaves it empty. */
void ts_arena_free(ts_arena *arena);

#endif
