#include "records/source.h"

#include "support/error.h"

#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK_BYTES = 1 << 16, PIPE_BYTES = 1 << 20, GZIP_WINDOW = 16 + MAX_WBITS };

struct ts_source {
    const char *name;
    int descriptor;
    bool file_ended, ended;
    ts_error failure; /* held back until the bytes before it have been handed over */

    z_stream stream; /* next_in and avail_in are the unused part of `chunk`, gzipped or not */
    bool gzipped, inside_member, output_waiting;

    bool converting;
    iconv_t converter;
    size_t unit_bytes;
    ts_bytes unconverted;

    unsigned char chunk[CHUNK_BYTES];
};

static const struct {
    const char *magic, *advice;
} foreign_files[] = {
    {"PK\3\4", "a zip archive or an xlsx workbook; export the sheet as CSV, or pipe the file "
               "inside: unzip -p FILE.zip NAME.csv | tweetsent COMMAND --format csv -"},
    {"\xd0\xcf\x11\xe0", "an xls workbook; export the sheet as CSV"},
    {"PAR1\x15", "a Parquet file; export it as CSV or JSON Lines, for example with pandas: "
                 "read_parquet(FILE).to_csv(\"tweets.csv\")"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it: zstd -dc FILE | tweetsent COMMAND "
                         "--format NAME -"},
    {"\xfd\x37zXZ", "compressed with xz; pipe it: xz -dc FILE | tweetsent COMMAND --format NAME -"},
    {"BZh91AY", "compressed with bzip2; pipe it: bzip2 -dc FILE | tweetsent COMMAND "
                "--format NAME -"},
};

const char *ts_source_name(const char *path) {
    return strcmp(path, "-") == 0 ? "stdin" : path;
}

static bool has_arrived(const ts_source *source, int patience_ms) {
    return poll(&(struct pollfd){.fd = source->descriptor, .events = POLLIN}, 1, patience_ms) != 0;
}

static bool read_file(ts_source *source, void *into, size_t room, size_t *count, ts_error *error) {
    ssize_t result;
    do
        result = read(source->descriptor, into, room);
    while (result < 0 &&
           (errno == EINTR || (errno == EAGAIN && has_arrived(source, TS_WAIT_FOREVER))));
    if (result < 0 && errno == EISDIR)
        return ts_fail(error, TS_ERROR_DATA, "%s: is a folder; name the files in it", source->name);
    if (result < 0)
        return ts_fail_system(error, "%s: cannot read", source->name);
    *count = (size_t)result;
    source->file_ended = result == 0;
    return true;
}

/* Adds to the unused bytes, which are none or start the chunk. */
static bool fill_chunk(ts_source *source, ts_error *error) {
    size_t kept = source->stream.avail_in, count;
    if (!read_file(source, source->chunk + kept, CHUNK_BYTES - kept, &count, error))
        return false;
    source->stream.next_in = source->chunk;
    source->stream.avail_in = (uInt)(kept + count);
    return true;
}

static bool starts_with(const ts_source *source, const char *magic) {
    return source->stream.avail_in >= strlen(magic) &&
           memcmp(source->chunk, magic, strlen(magic)) == 0;
}

static bool inspect_start(ts_source *source, ts_error *error) {
    if (!fill_chunk(source, error) ||
        (source->stream.avail_in == 1 && starts_with(source, "\x1f") && !fill_chunk(source, error)))
        return false;
    for (size_t i = 0; i < TS_COUNT_OF(foreign_files); i++)
        if (starts_with(source, foreign_files[i].magic))
            return ts_fail(error, TS_ERROR_DATA, "%s: is %s", source->name,
                           foreign_files[i].advice);
    source->gzipped = starts_with(source, "\x1f\x8b");
    return !source->gzipped || inflateInit2(&source->stream, GZIP_WINDOW) == Z_OK ||
           ts_fail_memory(error);
}

static bool start_converter(ts_source *source, const char *encoding, ts_error *error) {
    if (!encoding || strcasecmp(encoding, "utf-8") == 0)
        return true;
    source->converter = iconv_open("UTF-8", encoding);
    source->converting = (intptr_t)source->converter != -1;
    bool unicode = strncasecmp(encoding, "utf", 3) == 0;
    source->unit_bytes = unicode && strstr(encoding, "16")   ? 2
                         : unicode && strstr(encoding, "32") ? 4
                                                             : 1;
    return source->converting ||
           ts_fail(error, TS_ERROR_ARGUMENT,
                   "unknown --encoding '%s'; `iconv -l` lists the names, such as windows-1252, "
                   "latin1 and utf-16",
                   encoding);
}

static bool open_file(ts_source *source, const char *path, ts_error *error) {
    source->descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        return ts_fail_system(error, "%s: cannot read", source->name);
    /* In a larger pipe the writer can run ahead. For other files this does nothing. */
    fcntl(source->descriptor, F_SETPIPE_SZ, PIPE_BYTES);
    return true;
}

ts_source *ts_source_open(const char *path, const char *encoding, ts_error *error) {
    ts_source *source = calloc(1, sizeof *source);
    if (!source) {
        ts_fail_memory(error);
        return NULL;
    }
    source->name = ts_source_name(path);
    if (open_file(source, path, error) && start_converter(source, encoding, error) &&
        inspect_start(source, error))
        return source;
    ts_source_close(source);
    return NULL;
}

void ts_source_close(ts_source *source) {
    if (!source)
        return;
    if (source->descriptor >= 0)
        close(source->descriptor);
    if (source->gzipped)
        inflateEnd(&source->stream);
    if (source->converting)
        iconv_close(source->converter);
    free(source->unconverted.at);
    free(source);
}

static bool needs_file(const ts_source *source) {
    return !source->stream.avail_in && !source->output_waiting && !source->file_ended;
}

static bool copy_plain(ts_source *source, char *into, size_t room, size_t *count, ts_error *error) {
    if (needs_file(source))
        return read_file(source, into, room, count, error);
    *count = TS_MIN(room, source->stream.avail_in);
    memcpy(into, source->stream.next_in, *count);
    source->stream.next_in += *count;
    source->stream.avail_in -= (uInt)*count;
    return true;
}

static bool gunzip(ts_source *source, char *into, size_t room, size_t *count, ts_error *error) {
    z_stream *stream = &source->stream;
    if (needs_file(source) && !fill_chunk(source, error))
        return false;
    /* Files joined by cat are several members, and zeros may pad the last. */
    for (; !source->inside_member && stream->avail_in && !*stream->next_in; stream->avail_in--)
        stream->next_in++;
    if (!source->inside_member && !stream->avail_in)
        return true;

    stream->next_out = (Bytef *)into;
    stream->avail_out = (uInt)room;
    int status = inflate(stream, Z_NO_FLUSH);
    *count = room - stream->avail_out;
    source->inside_member = status != Z_STREAM_END;
    source->output_waiting = source->inside_member && !stream->avail_out;
    if (status == Z_STREAM_END)
        return inflateReset(stream) == Z_OK;
    if (status == Z_MEM_ERROR)
        return ts_fail_memory(error);
    return status == Z_OK || (status == Z_BUF_ERROR && !source->file_ended) ||
           ts_fail(error, TS_ERROR_DATA, "%s: the gzip data is %s; download or copy it again",
                   source->name, status == Z_BUF_ERROR ? "cut off" : "damaged");
}

/* Reads the file at most once, and so may append nothing. */
static bool unpack(ts_source *source, ts_bytes *out, size_t room, ts_error *error) {
    if (!TS_RESERVE(*out, room))
        return ts_fail_memory(error);
    size_t count = 0;
    bool ok =
        (source->gzipped ? gunzip : copy_plain)(source, out->at + out->count, room, &count, error);
    out->count += count;
    source->ended = ok && source->file_ended && !source->stream.avail_in;
    return ok;
}

static bool convert(ts_source *source, ts_bytes *out, ts_error *error) {
    ts_bytes *in = &source->unconverted;
    if (!unpack(source, in, CHUNK_BYTES, error))
        return false;
    char *next = in->at;
    while (in->count) {
        size_t room = 2 * in->count + 32;
        if (!TS_RESERVE(*out, room + 1))
            return ts_fail_memory(error);
        char *into = out->at + out->count;
        bool stopped = iconv(source->converter, &next, &in->count, &into, &room) == (size_t)-1;
        out->count = (size_t)(into - out->at);
        if (stopped && errno == EINVAL && !source->ended)
            break; /* the rest of the character is yet to come */
        if (stopped && errno != E2BIG) {
            size_t skipped = TS_MIN(source->unit_bytes, in->count);
            next += skipped;
            in->count -= skipped;
            out->at[out->count++] = '\xff';
        }
    }
    memmove(in->at, next, in->count);
    return true;
}

bool ts_source_read(ts_source *source, ts_bytes *out, size_t wanted, int patience_ms,
                    ts_error *error) {
    size_t start = out->count;
    while (!source->ended && !source->failure.status && out->count < start + wanted) {
        if (out->count > start && needs_file(source) && !has_arrived(source, patience_ms))
            break;
        if (source->converting)
            convert(source, out, &source->failure);
        else
            unpack(source, out, start + wanted - out->count, &source->failure);
    }
    if (!source->failure.status || out->count > start)
        return true;
    if (error)
        *error = source->failure;
    return false;
}

bool ts_source_ended(const ts_source *source) {
    return source->ended;
}
