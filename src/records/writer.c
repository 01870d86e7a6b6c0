#include "records/writer.h"

#include <json-c/json.h>
#include <math.h>

static bool has_any(ts_text text, const char *wanted) {
    for (; *wanted; wanted++)
        if (text.length && memchr(text.data, *wanted, text.length))
            return true;
    return false;
}

static bool is_formula(ts_text text) {
    size_t digits_end = 1;
    while (digits_end < text.length && has_any((ts_text){text.data + digits_end, 1}, "0123456789."))
        digits_end++;
    ts_text first = {text.data, TS_MIN(text.length, 1)};
    return has_any(first, "=@\t\r") || (has_any(first, "+-") && digits_end < text.length);
}

bool ts_write_cell(ts_bytes *out, ts_text text, char separator) {
    bool quoted = has_any(text, (char[]){separator, '"', '\n', '\r', '\0'});
    if (!TS_RESERVE(*out, 2 * text.length + 3))
        return false;
    if (quoted)
        out->at[out->count++] = '"';
    if (is_formula(text))
        out->at[out->count++] = '\'';
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '"')
            out->at[out->count++] = '"';
        out->at[out->count++] = text.data[i];
    }
    if (quoted)
        out->at[out->count++] = '"';
    return true;
}

bool ts_write_json_string(ts_bytes *out, ts_text text) {
    json_object *string =
        json_object_new_string_len(text.length ? text.data : "", (int)text.length);
    size_t length = 0;
    const char *written =
        string ? json_object_to_json_string_length(string, JSON_C_TO_STRING_NOSLASHESCAPE, &length)
               : NULL;
    bool ok = written && ts_bytes_append(out, written, length);
    json_object_put(string);
    return ok;
}

/* printf would cost a fifth as much as classifying the tweet. */
bool ts_write_decimal(ts_bytes *out, double value) {
    if (!(fabs(value) < 9.999))
        return ts_bytes_format(out, "%.4f", value);
    if (!TS_RESERVE(*out, sizeof "-0.0000"))
        return false;
    unsigned units = (unsigned)lrint(fabs(value) * 10000);
    if (value < 0 && units)
        out->at[out->count++] = '-';
    char *digits = out->at + out->count;
    digits[0] = (char)('0' + units / 10000);
    digits[1] = '.';
    digits[2] = (char)('0' + units / 1000 % 10);
    digits[3] = (char)('0' + units / 100 % 10);
    digits[4] = (char)('0' + units / 10 % 10);
    digits[5] = (char)('0' + units % 10);
    out->count += 6;
    return true;
}
