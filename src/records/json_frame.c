#include "records/json_frame.h"

#include "records/cells.h"

#define ARCHIVE_PREFIX "window.YTD."

enum { MAX_OPENING_BYTES = 256 }; /* of a line such as {"data": [ that opens a document */

static bool is_one_of(char byte, const char *set) {
    while (*set && *set != byte)
        set++;
    return *set;
}

static const char *skip(const char *at, const char *end, const char *set) {
    while (at < end && is_one_of(*at, set))
        at++;
    return at;
}

/* From an opening quote to after the closing one. A string that is cut off ends with its line. */
static const char *pass_string(const char *at, const char *end) {
    for (at++; at < end && *at != '\n'; at++) {
        if (*at == '"')
            return at + 1;
        at += *at == '\\' && at + 1 < end && at[1] != '\n';
    }
    return at;
}

/* Where an object or array ends, if it does, or where the next record cuts it short. */
typedef struct {
    const char *end;
    size_t lines;
    bool closed, interrupted;
} extent;

/* A brace that starts a line, no further in than `column`, starts the next record. In a
 * document without indentation, it also has to stand where no value may. */
static bool next_record_starts(const char *line, const char *end, size_t column, bool layout_tells,
                               char previous) {
    const char *first = skip(line, end, " \t");
    return first < end && *first == '{' && (size_t)(first - line) <= column &&
           (layout_tells || !is_one_of(previous, "[,:"));
}

static extent pass_container(const char *start, const char *end, size_t column, bool in_array) {
    extent found = {0};
    size_t depth = 0;
    bool layout_tells = false;
    const char *at = start, *last = start;
    while (at < end && !found.closed && !found.interrupted) {
        char byte = *at;
        if (byte == '"') {
            last = at;
            at = pass_string(at, end);
            continue;
        }
        if (byte == '\n') {
            if (!found.lines++) {
                size_t indent = (size_t)(skip(at + 1, end, " \t") - at - 1);
                bool line_is_record = last != start && (in_array || at - start > MAX_OPENING_BYTES);
                layout_tells = indent > column || line_is_record;
            }
            found.interrupted = next_record_starts(at + 1, end, column, layout_tells, *last);
        } else if (byte > ' ') {
            last = at;
            depth += byte == '{' || byte == '[';
            found.closed = (byte == '}' || byte == ']') && --depth == 0;
        }
        at++;
    }
    found.end = at;
    return found;
}

static const char *pass_scalar(const char *at, const char *end, const char *enders) {
    if (*at == '"')
        return pass_string(at, end);
    do
        at++;
    while (at < end && !is_one_of(*at, enders));
    return at;
}

ts_text ts_json_take(ts_text *rest) {
    const char *end = rest->data + rest->length, *start = skip(rest->data, end, " \t\r\n,:");
    const char *stop = start == end || is_one_of(*start, "]}") ? start
                       : is_one_of(*start, "[{") ? pass_container(start, end, 0, false).end
                                                 : pass_scalar(start, end, ",:]} \t\r\n");
    *rest = ts_text_between(stop, end);
    return ts_text_between(start, stop);
}

static bool starts_array(ts_text input) {
    return ts_starts_with(input, "[") || ts_starts_with(input, ARCHIVE_PREFIX);
}

bool ts_json_begins(ts_text input) {
    input = ts_trim(input);
    if (!ts_starts_with(input, "{") && !ts_starts_with(input, "["))
        return starts_array(input);
    ts_text inside = ts_trim((ts_text){input.data + 1, input.length - 1});
    return ts_starts_with(inside, "\"") || ts_starts_with(inside, "{");
}

static bool is_whole_object(ts_text line) {
    if (!ts_starts_with(line, "{"))
        return false;
    extent found = pass_container(line.data, line.data + line.length, 0, false);
    return found.closed && !ts_trim(ts_text_between(found.end, line.data + line.length)).length;
}

/* The first line may be the one that is cut off, so the second has a say. */
bool ts_json_is_lines(ts_unread input, bool expected) {
    ts_frame first, second;
    input.next = skip(input.next, input.end, " \t\r\n");
    ts_frame_line(input, &first);
    input.next = first.next;
    ts_frame_line(input, &second);
    ts_text opening = ts_trim(first.raw);
    if (starts_array(opening) || ts_text_is(opening, "{"))
        return false;
    return expected || is_whole_object(opening) ||
           (is_whole_object(second.raw) && opening.length &&
            opening.data[opening.length - 1] != '[');
}

static void frame_filler(ts_json_framer *framer, ts_unread input, ts_frame *frame) {
    const char *at = input.next;
    for (; at < input.end && is_one_of(*at, framer->in_array ? " \t\r\n," : " \t\r\n,;"); at++) {
        frame->lines += *at == '\n';
        framer->column = *at == '\n' ? 0 : framer->column + 1;
    }
    if (at < input.end && *at == (framer->in_array ? ']' : '[')) {
        framer->in_array = !framer->in_array;
        framer->column++;
        at++;
    }
    frame->next = at;
}

bool ts_frame_json(ts_json_framer *framer, ts_unread input, ts_frame *frame) {
    *frame = (ts_frame){0};
    frame_filler(framer, input, frame);
    if (frame->next > input.next)
        return true;

    extent found = {0};
    bool prefix = !framer->in_array && starts_array(ts_text_between(input.next, input.end));
    if (is_one_of(*input.next, "[{"))
        found = pass_container(input.next, input.end, framer->column, framer->in_array);
    else
        found.end = pass_scalar(input.next, input.end,
                                prefix             ? "[\n"
                                : framer->in_array ? ",]\n"
                                                   : "\n");
    if (found.end == input.end && !found.closed && !input.complete)
        return false;

    *frame = (ts_frame){.next = found.end, .lines = found.lines};
    if (!prefix)
        frame->raw = ts_text_between(input.next, found.end);
    const char *line = found.lines ? memrchr(input.next, '\n', frame->raw.length) : NULL;
    framer->column =
        line ? (size_t)(found.end - line - 1) : framer->column + (size_t)(found.end - input.next);
    /* The record will be reported as cut off; the array need not be as well. */
    if (found.end == input.end && !found.closed && *input.next == '{')
        framer->in_array = false;
    return true;
}
