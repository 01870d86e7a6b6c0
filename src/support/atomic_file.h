/* A file that takes the place of the old one only when it is whole and on disk. */
#ifndef TS_SUPPORT_ATOMIC_FILE_H
#define TS_SUPPORT_ATOMIC_FILE_H

#include "tweetsent.h"

typedef struct {
    int descriptor;
    const char *path;
    char *target;    /* `path` with links followed; NULL for a device or pipe, written in place */
    char *temporary; /* NULL while the new file has no name */
} ts_atomic_file;

/* Follow a success with exactly one commit or discard. `path` must last until then. */
bool ts_atomic_open(ts_atomic_file *file, const char *path, ts_error *error);
bool ts_atomic_commit(ts_atomic_file *file, ts_error *error);
void ts_atomic_discard(ts_atomic_file *file);

/* All three steps for content that is already in memory. */
bool ts_atomic_save(const char *path, const void *bytes, size_t size, ts_error *error);

/* Goes on after partial writes and signals. `name` is for the message. */
bool ts_write_all(int descriptor, const char *name, const void *bytes, size_t size,
                  ts_error *error);

#endif
