#include "report/description.h"

#include "report/json.h"
#include "report/table.h"
#include "support/text.h"

void put_names(document *out, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put(out, "%s", i ? ", " : "");
        put_plain(out, ts_text_of(names[i]));
    }
}

void put_vector(document *out, const double *values, size_t count) {
    put(out, "[");
    for (size_t i = 0; i < count; i++)
        put(out, "%s%s", i ? ", " : "", as_significant(values[i]).text);
    put(out, "]");
}

void put_terms(document *out, const ts_model_info *info) {
    if (!info->theta)
        return;
    put(out, "x = [1, ");
    put_names(out, info->term_names + 1, info->term_count - 1);
    put(out, "], from %ssums of %s\n", info->options.degree > 1 ? "standardised " : "",
        info->options.sums == TS_SUMS_LOG ? "log(1 + count)" : "counts");
}

void put_theta(document *out, const ts_model_info *info) {
    for (size_t score = 0; info->theta && score < info->score_count; score++) {
        put(out, "θ = ");
        put_vector(out, info->theta + score * info->term_count, info->term_count);
        if (info->score_count > 1) {
            put(out, " for ");
            put_plain(out, ts_text_of(info->class_names[score]));
        }
        put(out, "\n");
    }
}

void json_theta(document *out, const ts_model_info *info) {
    if (!info->theta)
        return;
    json_strings(out, "terms", info->term_names, info->term_count);
    if (info->score_count == 1) {
        json_numbers(out, "theta", info->theta, info->term_count);
        return;
    }
    json_open(out, "theta", '[');
    for (size_t score = 0; score < info->score_count; score++)
        json_numbers(out, NULL, info->theta + score * info->term_count, info->term_count);
    json_close(out, ']');
}

void put_decision_rule(document *out, const char *const *class_names, double threshold) {
    put(out, "h(x) is the probability of \"");
    put_plain(out, ts_text_of(class_names[1]));
    put(out, "\", which is predicted when h ≥ %g (the threshold)\n", threshold);
}

strongest_features find_strongest(document *out, const ts_model *model, size_t top) {
    static const char *const score_sides[] = {"low", "high"};
    const ts_model_info *info = ts_model_describe(model);
    size_t side_count = info->class_count ? info->class_count : 2;
    strongest_features found = {.all = TS_NEW(ts_feature, side_count * top)};
    out->failed |= !found.all;
    for (; found.all && found.side_count < side_count; found.side_count++) {
        size_t side = found.side_count;
        found.sides[side].name = (info->class_count ? info->class_names : score_sides)[side];
        found.sides[side].features = found.all + side * top;
        found.sides[side].count = ts_model_strongest(model, side, found.all + side * top, top);
        found.longest = TS_MAX(found.longest, found.sides[side].count);
    }
    return found;
}

void put_token(document *out, ts_text text, bool negated) {
    put_plain(out, text);
    put(out, "%s", negated ? TS_NEGATED_MARK : "");
}

/* Side by side, as many classes as a terminal has room for. */
static void put_strongest_table(document *out, const strongest_features *found, size_t first,
                                size_t end, bool coloured) {
    table grid = {.word_columns = 0x5555};
    for (size_t side = first; side < end; side++) {
        ADD_CELLS(&grid, found->sides[side].name);
        colour_last_cell(&grid, class_tone(found->sides[side].name, side), 0);
        ADD_CELLS(&grid, "weight");
    }
    end_row(&grid);
    for (size_t rank = 0; rank < found->longest; rank++)
        for (size_t side = first; side < end; side++) {
            if (rank >= found->sides[side].count) {
                ADD_CELLS(&grid, "", "");
                continue;
            }
            const ts_feature *feature = &found->sides[side].features[rank];
            document token = {0};
            put_token(&token, feature->text, feature->negated);
            add_cell(&grid, document_text(&token));
            document_release(&token, out);
            ADD_CELLS(&grid, as_weight(feature->weight).text);
        }
    put(out, "\n");
    put_text_table(out, &grid, coloured);
}

/* The thread count belongs to a run, not to its model. */
static bool setting_value(const ts_model_info *info, const ts_setting *setting, char *value) {
    return strcmp(setting->name, "threads") != 0 &&
           ts_options_get(&info->options, setting->name, value);
}

static void put_settings(document *out, const ts_model_info *info) {
    put(out, "\nSettings\n");
    const ts_setting *setting;
    char value[TS_MAX_NAME_BYTES + 1];
    for (size_t i = 0; (setting = ts_setting_at(i)); i++)
        if (setting_value(info, setting, value) && *value) {
            put(out, "  %s = ", setting->name);
            put_plain(out, ts_text_of(value));
            put(out, "\n");
        }
}

static void put_fact(document *out, const char *title, const char *const *names, size_t count) {
    if (!count)
        return;
    put(out, "%-12s", title);
    put_names(out, names, count);
    put(out, "\n");
}

static void put_facts(document *out, const ts_model *model) {
    const ts_model_info *info = ts_model_describe(model);
    size_t size;
    ts_model_bytes(model, &size);
    put(out, "Model       format %u, %s bytes, %s tokens\n", info->format_version,
        as_count(size).text, as_count(info->token_count).text);
    if (!info->class_count)
        put(out, "Predicts    a score\n");
    put_fact(out, "Classes", info->class_names, info->class_count);
    put_fact(out, "Corpora", info->corpora, info->corpus_count);
    put_fact(out, "Its base's", info->base_corpora, info->base_corpus_count);
    put(out, "Training    %s rows\n", as_count(info->training_rows).text);
    if (!info->validation_rows)
        put(out, "Validation  none\n");
    else
        put(out, "Validation  %s %s on %s rows\n", info->class_count ? "accuracy" : "Pearson r",
            (info->class_count ? as_percent : as_decimal)(info->validation_result).text,
            as_count(info->validation_rows).text);
}

void put_description_text(document *out, const ts_model *model, size_t top, bool coloured) {
    enum { SIDE_BY_SIDE = 3 };
    const ts_model_info *info = ts_model_describe(model);
    put_facts(out, model);
    if (info->theta || info->class_count == 2)
        put(out, "\n");
    put_terms(out, info);
    put_theta(out, info);
    if (info->class_count == 2)
        put_decision_rule(out, info->class_names, info->options.threshold);
    put_settings(out, info);

    strongest_features found = find_strongest(out, model, top);
    if (found.longest)
        put(out, "\nStrongest words and phrases\n");
    for (size_t first = 0; found.longest && first < found.side_count; first += SIDE_BY_SIDE)
        put_strongest_table(out, &found, first, TS_MIN(first + SIDE_BY_SIDE, found.side_count),
                            coloured);
    free(found.all);
}

static void json_settings(document *out, const ts_model_info *info) {
    json_open(out, "settings", '{');
    const ts_setting *setting;
    char value[TS_MAX_NAME_BYTES + 1], *end;
    for (size_t i = 0; (setting = ts_setting_at(i)); i++) {
        if (!setting_value(info, setting, value))
            continue;
        double number = strtod(value, &end);
        if (!setting->argument)
            json_switch(out, setting->name, strcmp(value, "true") == 0);
        else if (*value && !*end && strcmp(setting->name, "positive") != 0)
            json_number(out, setting->name, number);
        else
            json_string(out, setting->name, value);
    }
    json_close(out, '}');
}

static void json_strongest(document *out, const ts_model *model, size_t top) {
    strongest_features found = find_strongest(out, model, top);
    json_open(out, "strongest", '{');
    for (size_t side = 0; side < found.side_count; side++) {
        json_open(out, found.sides[side].name, '[');
        for (size_t rank = 0; rank < found.sides[side].count; rank++) {
            const ts_feature *feature = &found.sides[side].features[rank];
            json_open(out, NULL, '{');
            json_text(out, "text", feature->text);
            json_switch(out, "negated", feature->negated);
            json_number(out, "weight", feature->weight);
            json_close(out, '}');
        }
        json_close(out, ']');
    }
    json_close(out, '}');
    free(found.all);
}

void put_description_json(document *out, const ts_model *model, size_t top) {
    const ts_model_info *info = ts_model_describe(model);
    json_open(out, NULL, '{');
    json_count(out, "format_version", info->format_version);
    json_strings(out, "classes", info->class_names, info->class_count);
    json_strings(out, "corpora", info->corpora, info->corpus_count);
    json_strings(out, "base_corpora", info->base_corpora, info->base_corpus_count);
    json_count(out, "tokens", info->token_count);
    json_count(out, "training_rows", info->training_rows);
    json_count(out, "validation_rows", info->validation_rows);
    json_number(out, info->class_count ? "validation_accuracy" : "validation_pearson",
                info->validation_result);
    json_theta(out, info);
    json_settings(out, info);
    json_strongest(out, model, top);
    json_close(out, '}');
    put(out, "\n");
}
