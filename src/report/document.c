#include "report/document.h"

#include "records/writer.h"
#include "support/text.h"

#include <math.h>
#include <stdio.h>
#include <utf8proc.h>

void put_list(document *out, const char *format, va_list arguments) {
    char *text;
    int length = vasprintf(&text, format, arguments);
    if (length < 0) {
        out->failed = true;
        return;
    }
    put_bytes(out, (ts_text){text, (size_t)length});
    free(text);
}

void put(document *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_list(out, format, arguments);
    va_end(arguments);
}

void put_bytes(document *out, ts_text text) {
    if (!ts_bytes_append(&out->bytes, text.data, text.length))
        out->failed = true;
}

/* Takes one character, or one invalid byte as a negative code, off the front of `rest`. */
static ts_text take_character(ts_text *rest, int32_t *code) {
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)rest->data, (utf8proc_ssize_t)rest->length, code);
    ts_text character = {rest->data, length > 0 ? (size_t)length : 1};
    *rest = (ts_text){rest->data + character.length, rest->length - character.length};
    return character;
}

static const char *plain_substitute(int32_t code) {
    if (code == '\t' || code == '\n' || code == '\r' || code == 0x2028 || code == 0x2029)
        return " ";
    bool control = code < ' ' || (code >= 0x7f && code <= 0x9f);
    bool direction = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return control || direction ? "\uFFFD" : NULL;
}

static const char *html_substitute(int32_t code) {
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['\''] = "&#39;", ['<'] = "&lt;", ['>'] = "&gt;"};
    bool has_entity = code >= 0 && (size_t)code < TS_COUNT_OF(entities) && entities[code];
    return has_entity ? entities[code] : plain_substitute(code);
}

static void put_substituted(document *out, ts_text text, const char *(*substitute)(int32_t)) {
    while (text.length) {
        int32_t code;
        ts_text character = take_character(&text, &code);
        const char *other = substitute(code);
        put_bytes(out, other ? ts_text_of(other) : character);
    }
}

void put_plain(document *out, ts_text text) {
    put_substituted(out, text, plain_substitute);
}

void put_html(document *out, ts_text text) {
    put_substituted(out, text, html_substitute);
}

void put_cell(document *out, ts_text text, char separator) {
    document plain = {0};
    put_plain(&plain, text);
    ts_text cell = document_text(&plain);
    while (cell.length && *cell.data == ' ') /* some spreadsheets trim before they look for = */
        cell = (ts_text){cell.data + 1, cell.length - 1};
    out->failed |= !ts_write_cell(&out->bytes, cell, separator);
    document_release(&plain, out);
}

void put_json_string(document *out, ts_text text) {
    document quoted = {0};
    quoted.failed = !ts_write_json_string(&quoted.bytes, text);
    for (ts_text rest = document_text(&quoted); rest.length;) {
        int32_t code;
        ts_text character = take_character(&rest, &code);
        if (plain_substitute(code))
            put(out, "\\u%04x", code < 0 ? 0xfffd : code);
        else
            put_bytes(out, character);
    }
    document_release(&quoted, out);
}

ts_text document_text(const document *out) {
    return (ts_text){out->bytes.at ? out->bytes.at : "", out->bytes.count};
}

void document_release(document *part, document *out) {
    out->failed |= part->failed;
    free(part->bytes.at);
    *part = (document){0};
}

size_t text_width(ts_text text) {
    size_t width = 0;
    while (text.length) {
        int32_t code;
        take_character(&text, &code);
        width += code < 0 ? 1 : (size_t)utf8proc_charwidth(code);
    }
    return width;
}

figure as_count(size_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%zu", count);
    figure shown = {""};
    char *next = shown.text;
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return shown;
}

static figure formatted(const char *format, double value) {
    figure shown = {"-"};
    if (!isnan(value))
        snprintf(shown.text, sizeof shown.text, fabs(value) < 1e12 ? format : "%.6g", value);
    return shown;
}

figure as_percent(double share) {
    return formatted("%.1f%%", 100 * share);
}

figure as_decimal(double value) {
    return formatted("%.4f", value);
}

figure as_weight(double value) {
    bool tiny = value != 0 && fabs(value) < 5e-5;
    return formatted(tiny ? "%+.0e" : "%+.4f", value + 0.0); /* the sum turns -0 into 0 */
}

figure as_significant(double value) {
    return formatted(value == floor(value) ? "%.0f" : "%.6g", value + 0.0);
}
