#include "report/json.h"

#include "support/text.h"

#include <math.h>
#include <stdio.h>

static void begin_value(document *out, const char *key) {
    if (out->bytes.count && !strchr("{[\n", out->bytes.at[out->bytes.count - 1]))
        put_bytes(out, ts_text_of(", "));
    if (key) {
        put_json_string(out, ts_text_of(key));
        put_bytes(out, ts_text_of(": "));
    }
}

static void put_literal(document *out, const char *key, const char *literal) {
    begin_value(out, key);
    put_bytes(out, ts_text_of(literal));
}

void json_open(document *out, const char *key, char bracket) {
    put_literal(out, key, (char[]){bracket, '\0'});
}

void json_close(document *out, char bracket) {
    put_bytes(out, (ts_text){&bracket, 1});
}

void json_number(document *out, const char *key, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    if (strtod(digits, NULL) != value)
        snprintf(digits, sizeof digits, "%.17g", value);
    put_literal(out, key, isfinite(value) ? digits : "null");
}

void json_count(document *out, const char *key, size_t count) {
    json_number(out, key, (double)count);
}

void json_switch(document *out, const char *key, bool value) {
    put_literal(out, key, value ? "true" : "false");
}

void json_string(document *out, const char *key, const char *string) {
    if (string)
        json_text(out, key, ts_text_of(string));
    else
        put_literal(out, key, "null");
}

void json_text(document *out, const char *key, ts_text text) {
    begin_value(out, key);
    put_json_string(out, text);
}

void json_numbers(document *out, const char *key, const double *values, size_t count) {
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        json_number(out, NULL, values[i]);
    json_close(out, ']');
}

void json_strings(document *out, const char *key, const char *const *strings, size_t count) {
    json_open(out, key, '[');
    for (size_t i = 0; i < count; i++)
        json_string(out, NULL, strings[i]);
    json_close(out, ']');
}
