#include "records/writer.h"
#include "report/json.h"
#include "report/summary.h"
#include "support/text.h"

#include <math.h>

static void put_csv_header(document *out, const summary *sums) {
    static const char *const endings[] = {"", "_low", "_high"};
    put_cell(out, ts_text_of(sums->by), ',');
    put(out, ",count");
    for (size_t value = 0; value < sums->value_count; value++)
        for (size_t i = 0; i < TS_COUNT_OF(endings); i++) {
            document name = {0};
            put(&name, "%s%s", sums->value_names[value], endings[i]);
            put(out, ",");
            put_cell(out, document_text(&name), ',');
            document_release(&name, out);
        }
    put(out, "\n");
}

static void put_csv_number(document *out, double value) {
    put_bytes(out, ts_text_of(","));
    if (isfinite(value))
        out->failed |= !ts_write_decimal(&out->bytes, value);
}

void put_summary_csv(document *out, const summary *sums) {
    put_csv_header(out, sums);
    for (size_t i = 0; i < sums->groups.count; i++) {
        const group *one = &sums->groups.at[i];
        figure label;
        put_cell(out, group_label(sums, one, &label), ',');
        put(out, ",%zu", one->rows);
        for (size_t value = 0; value < sums->value_count; value++) {
            estimate share = summary_estimate(sums, one, value);
            put_csv_number(out, share.mean);
            put_csv_number(out, share.low);
            put_csv_number(out, share.high);
        }
        put_bytes(out, ts_text_of("\n"));
    }
}

static void json_group(document *out, const summary *sums, const group *one) {
    figure label;
    json_open(out, NULL, '{');
    json_text(out, "group", group_label(sums, one, &label));
    json_count(out, "count", one->rows);
    if (!sums->scores)
        json_open(out, "shares", '{');
    for (size_t value = 0; value < sums->value_count; value++) {
        estimate share = summary_estimate(sums, one, value);
        json_open(out, sums->value_names[value], '{');
        json_number(out, sums->scores ? "mean" : "share", share.mean);
        json_number(out, "low", share.low);
        json_number(out, "high", share.high);
        json_close(out, '}');
    }
    if (!sums->scores)
        json_close(out, '}');
    json_close(out, '}');
}

void put_summary_json(document *out, const summary *sums) {
    json_open(out, NULL, '{');
    json_string(out, "by", sums->by);
    json_strings(out, "classes", sums->value_names, sums->scores ? 0 : sums->value_count);
    json_count(out, "rows", sums->all.rows);
    json_open(out, "skipped", '{');
    json_count(out, "without_text", sums->without_text);
    json_count(out, "without_date", sums->without_date);
    json_count(out, "bad", sums->bad);
    json_close(out, '}');
    json_open(out, "groups", '[');
    for (size_t i = 0; i < sums->groups.count; i++)
        json_group(out, sums, &sums->groups.at[i]);
    json_close(out, ']');
    json_close(out, '}');
    put(out, "\n");
}
