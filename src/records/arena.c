#include "records/arena.h"

enum { CHUNK_BYTES = 1 << 16 };

char *ts_arena_take(ts_arena *arena, size_t size) {
    if (size >= arena->left) {
        size_t chunk_size = TS_MAX(size, CHUNK_BYTES);
        char *chunk = TS_RESERVE(arena->chunks, 1) ? malloc(chunk_size) : NULL;
        if (!chunk)
            return NULL;
        arena->next = arena->chunks.at[arena->chunks.count++] = chunk;
        arena->left = chunk_size;
    }
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

bool ts_arena_keep(ts_arena *arena, ts_text *text) {
    char *copy = ts_arena_take(arena, text->length + 1);
    if (!copy)
        return false;
    if (text->length)
        memcpy(copy, text->data, text->length);
    copy[text->length] = '\0';
    text->data = copy;
    return true;
}

void ts_arena_free(ts_arena *arena) {
    for (size_t i = 0; i < arena->chunks.count; i++)
        free(arena->chunks.at[i]);
    free(arena->chunks.at);
    *arena = (ts_arena){0};
}
