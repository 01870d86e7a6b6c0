#include "report/explanation.h"

#include "report/description.h"
#include "report/json.h"
#include "report/table.h"
#include "support/text.h"

#include <math.h>

/* NULL for a score or a blank text. */
static const char *label_of(const explained_tweet *tweet) {
    int label = tweet->why->prediction.label;
    if (label == TS_UNCERTAIN)
        return "uncertain";
    return label >= 0 && tweet->info->class_count ? tweet->info->class_names[label] : NULL;
}

static bool has_pushes(const ts_explanation *why) {
    return why->token_count ? why->tokens[0].pushes != NULL : true;
}

typedef struct {
    const char *name;
    const tone *colour;
    double strength;
} direction;

static direction direction_of(const ts_model_info *info, const double *pushes) {
    if (!info->class_count)
        return (direction){pushes[0] > 0 ? "high" : "low",
                           pushes[0] > 0 ? &tone_positive : &tone_negative, fabs(pushes[0])};
    size_t best = pushes[0] > 0;
    double strength = fabs(pushes[0]);
    if (info->score_count > 1) {
        double sum = 0;
        best = 0;
        for (size_t i = 0; i < info->score_count; i++) {
            sum += pushes[i];
            best = pushes[i] > pushes[best] ? i : best;
        }
        strength = pushes[best] - sum / (double)info->score_count;
    }
    return (direction){info->class_names[best], class_tone(info->class_names[best], best),
                       strength};
}

static void add_weights(table *grid, const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        ADD_CELLS(grid, as_weight(values[i]).text);
}

static void add_header(table *grid, const explained_tweet *tweet) {
    const ts_model_info *info = tweet->info;
    ADD_CELLS(grid, "token");
    for (size_t i = 0; i < info->sum_count; i++) {
        document name = {0};
        put(&name, "%s count", info->term_names[1 + i]);
        add_cell(grid, document_text(&name));
        document_release(&name, &grid->text);
    }
    if (has_pushes(tweet->why)) {
        if (info->score_count > 1)
            add_strings(grid, info->class_names, info->class_count);
        else
            ADD_CELLS(grid, "push");
        if (grid->cells.count < 64)
            grid->word_columns = (uint64_t)1 << grid->cells.count;
        ADD_CELLS(grid, "toward");
    }
    end_row(grid);
}

static void add_token(table *grid, const ts_model_info *info, const ts_token_explanation *token,
                      double strongest) {
    enum { LONGEST_BAR = 10 };
    direction toward = token->pushes ? direction_of(info, token->pushes) : (direction){0};
    long bar_length = toward.strength > 0 ? lround(LONGEST_BAR * toward.strength / strongest) : 0;
    document cell = {0};
    put_token(&cell, token->text, token->negated);
    add_cell(grid, document_text(&cell));
    document_release(&cell, &grid->text);
    colour_last_cell(grid, bar_length ? toward.colour : NULL, 0);

    for (size_t i = 0; token->counts && i < info->sum_count; i++)
        ADD_CELLS(grid, as_significant(token->counts[i]).text);
    if (token->pushes)
        add_weights(grid, token->pushes, info->score_count);
    if (bar_length) {
        put(&cell, "%s ", toward.name);
        for (long i = 0; i < bar_length; i++)
            put(&cell, "■");
        add_cell(grid, document_text(&cell));
        document_release(&cell, &grid->text);
        colour_last_cell(grid, toward.colour, 0);
    }
    end_row(grid);
}

/* Starts a row whose figures stand under the pushes. */
static void add_row_name(table *grid, const ts_model_info *info, const char *name) {
    end_row(grid);
    ADD_CELLS(grid, name);
    for (size_t i = 0; i < info->sum_count; i++)
        ADD_CELLS(grid, "");
}

static table token_table(const explained_tweet *tweet) {
    const ts_explanation *why = tweet->why;
    const ts_model_info *info = tweet->info;
    double strongest = 0;
    for (size_t i = 0; i < why->token_count && has_pushes(why); i++)
        strongest = fmax(strongest, direction_of(info, why->tokens[i].pushes).strength);

    table grid = {0};
    add_header(&grid, tweet);
    for (size_t i = 0; i < why->token_count; i++)
        add_token(&grid, info, &why->tokens[i], strongest);
    if (!has_pushes(why))
        return grid;
    add_row_name(&grid, info, "(bias)");
    add_weights(&grid, why->bias, info->score_count);
    add_row_name(&grid, info, "(score)");
    add_weights(&grid, why->scores, info->score_count);
    if (info->score_count > 1) {
        add_row_name(&grid, info, "(probability)");
        for (size_t i = 0; i < info->class_count; i++)
            ADD_CELLS(&grid, as_decimal(why->probabilities[i]).text);
    }
    end_row(&grid);
    return grid;
}

/* From x to h, a step a line, for checking by hand. */
static void put_steps(document *out, const explained_tweet *tweet) {
    const ts_explanation *why = tweet->why;
    const ts_model_info *info = tweet->info;
    if (why->x || info->class_count == 2)
        put(out, "\n");
    if (why->x) {
        put_terms(out, info);
        put(out, "x = ");
        put_vector(out, why->x, info->term_count);
        put(out, "\n");
        put_theta(out, info);
        put(out, "x·θ = ");
        if (info->score_count > 1)
            put_vector(out, why->scores, info->score_count);
        else
            put(out, "%s", as_significant(why->scores[0]).text);
        put(out, "\n");
    }
    if (info->class_count == 2) {
        put(out, "h = sigmoid(%s) = %s\n", as_significant(why->scores[0]).text,
            as_significant(why->probabilities[1]).text);
        put_decision_rule(out, info->class_names, tweet->threshold);
    } else if (why->x && info->class_count) {
        put(out, "h = softmax(x·θ) = ");
        put_vector(out, why->probabilities, info->class_count);
        put(out, "\n");
    } else if (!info->class_count && why->prediction.value != why->scores[0]) {
        put(out, "\nThe answer is held within the usual scores, %s to %s.\n",
            as_significant(info->lowest_score).text, as_significant(info->highest_score).text);
    }
}

void put_explanation_text(document *out, const explained_tweet *tweet, bool coloured) {
    const char *label = label_of(tweet);
    put_plain(out, tweet->text);
    if (tweet->why->prediction.label == TS_NO_TEXT) {
        put(out, "(no text)\n");
        return;
    }
    put(out, "\n→ ");
    put_plain(out, ts_text_of(label ? label : "score"));
    put(out, " %s\n\n", as_decimal(tweet->why->prediction.value).text);
    table grid = token_table(tweet);
    put_text_table(out, &grid, coloured);
    put_steps(out, tweet);
}

static void json_token(document *out, const ts_model_info *info,
                       const ts_token_explanation *token) {
    json_open(out, NULL, '{');
    json_text(out, "text", token->text);
    json_switch(out, "negated", token->negated);
    if (token->counts)
        json_numbers(out, "counts", token->counts, info->sum_count);
    if (token->pushes)
        json_numbers(out, "pushes", token->pushes, info->score_count);
    json_close(out, '}');
}

static void json_steps(document *out, const explained_tweet *tweet) {
    const ts_explanation *why = tweet->why;
    const ts_model_info *info = tweet->info;
    json_strings(out, "classes", info->class_names, info->class_count);
    json_numbers(out, "probabilities", why->probabilities, info->class_count);
    json_numbers(out, "scores", why->scores, info->score_count);
    json_numbers(out, "bias", why->bias, info->score_count);
    json_open(out, "tokens", '[');
    for (size_t i = 0; i < why->token_count; i++)
        json_token(out, info, &why->tokens[i]);
    json_close(out, ']');
    if (why->x)
        json_numbers(out, "x", why->x, info->term_count);
    json_theta(out, info);
    if (info->class_count == 2) {
        json_number(out, "h", why->probabilities[1]);
        json_number(out, "threshold", tweet->threshold);
    }
}

void put_explanation_json(document *out, const explained_tweet *tweet) {
    bool classes = tweet->info->class_count > 0;
    json_open(out, NULL, '{');
    json_text(out, "text", tweet->text);
    if (classes)
        json_string(out, "label", label_of(tweet));
    json_number(out, classes ? "probability" : "score", tweet->why->prediction.value);
    if (tweet->why->prediction.label != TS_NO_TEXT)
        json_steps(out, tweet);
    json_close(out, '}');
    put(out, "\n");
}
