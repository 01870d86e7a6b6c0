#include "support/atomic_file.h"

#include "support/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_folder(const char *path, int flags) {
    char *copy = strdup(path);
    int descriptor = copy ? open(dirname(copy), flags | O_CLOEXEC, 0666) : -1;
    free(copy);
    return descriptor;
}

static bool choose_temporary_name(ts_atomic_file *file) {
    unsigned long long suffix;
    char *copy = strdup(file->target), *name = NULL;
    if (copy && getrandom(&suffix, sizeof suffix, 0) == sizeof suffix &&
        asprintf(&name, "%s/.tweetsent-%llx.tmp", dirname(copy), suffix) > 0)
        file->temporary = name;
    free(copy);
    return file->temporary != NULL;
}

/* A file without a name leaves nothing behind when the process is killed. Naming it later needs
 * /proc, and some file systems lack the feature. */
static int create_new_file(ts_atomic_file *file) {
    int descriptor =
        access("/proc/self/fd", X_OK) == 0 ? open_folder(file->target, O_TMPFILE | O_WRONLY) : -1;
    if (descriptor < 0 && choose_temporary_name(file))
        descriptor = open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    return descriptor;
}

static bool give_name(ts_atomic_file *file) {
    char link[32];
    snprintf(link, sizeof link, "/proc/self/fd/%d", file->descriptor);
    return file->temporary ||
           (choose_temporary_name(file) &&
            linkat(AT_FDCWD, link, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0);
}

bool ts_atomic_open(ts_atomic_file *file, const char *path, ts_error *error) {
    *file = (ts_atomic_file){.descriptor = -1, .path = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        file->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    } else if (exists ? access(path, W_OK) == 0 : errno == ENOENT && *path) {
        file->target = exists ? realpath(path, NULL) : strdup(path);
        if (file->target)
            file->descriptor = create_new_file(file);
        if (file->descriptor >= 0 && exists)
            fchmod(file->descriptor, old.st_mode & 0777);
    }
    if (file->descriptor >= 0)
        return true;
    ts_fail_system(error, "%s: cannot write", path);
    ts_atomic_discard(file);
    return false;
}

static bool move_into_place(ts_atomic_file *file) {
    if (fsync(file->descriptor) != 0 || !give_name(file) ||
        rename(file->temporary, file->target) != 0)
        return false;
    free(file->temporary);
    file->temporary = NULL;

    /* The rename itself is only safe from a power cut once the folder is synced. */
    int folder = open_folder(file->target, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

bool ts_atomic_commit(ts_atomic_file *file, ts_error *error) {
    bool ok = !file->target || move_into_place(file) ||
              ts_fail_system(error, "%s: cannot write", file->path);
    ts_atomic_discard(file);
    return ok;
}

void ts_atomic_discard(ts_atomic_file *file) {
    if (file->descriptor >= 0) {
        close(file->descriptor);
        if (file->temporary)
            unlink(file->temporary);
    }
    free(file->temporary);
    free(file->target);
    *file = (ts_atomic_file){.descriptor = -1};
}

bool ts_write_all(int descriptor, const char *name, const void *bytes, size_t size,
                  ts_error *error) {
    for (const char *next = bytes; size > 0;) {
        ssize_t written = write(descriptor, next, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return ts_fail_system(error, "%s: cannot write", name);
        next += written;
        size -= (size_t)written;
    }
    return true;
}

bool ts_atomic_save(const char *path, const void *bytes, size_t size, ts_error *error) {
    ts_atomic_file file;
    if (!ts_atomic_open(&file, path, error))
        return false;
    if (ts_write_all(file.descriptor, path, bytes, size, error))
        return ts_atomic_commit(&file, error);
    ts_atomic_discard(&file);
    return false;
}
