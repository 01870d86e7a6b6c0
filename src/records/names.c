#include "records/names.h"

#include "records/frame.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>

enum { MAX_NAME_BYTES = 48, MAX_NAME_SPACES = 3, TIERS = 3 };

/* Each kind's names from the surest tier down. Those of the last tier are too vague to count as
 * the end of a longer name. */
static const struct {
    const char *noun, *option, *tiers[TIERS];
} kinds[] = {
    [TS_TAG_NONE] = {"text",
                     "--text",
                     {"fulltext", "text tweet content rawcontent",
                      "message body sentence review comment phrase document texts tweets"}},
    [TS_TAG_LABEL] = {"label",
                      "--label",
                      {"label sentiment", "polarity class target", "labels category emotion"}},
    [TS_TAG_SCORE] = {"score",
                      "--label",
                      {"score label", "rating intensity sentiment polarity target", "stars"}},
    [TS_TAG_DATE] = {"date",
                     "--date",
                     {"createdat tweetcreated datetime timestamp", "date created", "time day"}},
    [TS_TAG_GROUP] = {"group", "--by", {"", "", ""}},
};

const char *ts_tag_noun(ts_tag_kind kind) {
    return kinds[kind].noun;
}

const char *ts_tag_option(ts_tag_kind kind) {
    return kinds[kind].option;
}

/* Letters and digits only, in lower case; empty if there are too many. */
static ts_text squeeze(ts_text name, char squeezed[MAX_NAME_BYTES]) {
    size_t length = 0;
    for (size_t i = 0; i < name.length && name.length <= MAX_NAME_BYTES; i++) {
        unsigned char byte = (unsigned char)name.data[i];
        if (byte >= 0x80 || isalnum(byte))
            squeezed[length++] = (char)tolower(byte);
    }
    return (ts_text){squeezed, length};
}

static bool ends_with(ts_text text, ts_text ending) {
    return text.length >= ending.length &&
           memcmp(text.data + text.length - ending.length, ending.data, ending.length) == 0;
}

static bool ends_by_chance(ts_text name) {
    return ends_with(name, ts_text_of("context")) || ends_with(name, ts_text_of("retweet")) ||
           ends_with(name, ts_text_of("update")) || ts_text_is(name, "candidate") ||
           ts_starts_with(name, "predicted");
}

bool ts_is_name(ts_text cell) {
    size_t spaces = 0;
    for (size_t i = 0; i < cell.length && i < MAX_NAME_BYTES; i++) {
        if (strchr(",;|\t\n!", cell.data[i]))
            return false;
        spaces += cell.data[i] == ' ';
    }
    return cell.length <= MAX_NAME_BYTES && spaces <= MAX_NAME_SPACES;
}

int ts_name_rank(ts_text name, ts_tag_kind kind) {
    char room[MAX_NAME_BYTES];
    name = squeeze(name, room);
    int rank = 0;
    for (int tier = 0; tier < TIERS; tier++) {
        for (ts_text rest = ts_text_of(kinds[kind].tiers[tier]); rest.length;) {
            ts_text usual = ts_text_take(&rest, ' ');
            if (!ends_with(name, usual))
                continue;
            if (name.length == usual.length)
                return TS_RANK_EXACT + TIERS - 1 - tier;
            if (tier < TIERS - 1 && !ends_by_chance(name))
                rank = TS_MAX(rank, TS_RANK_EXACT - 1 - tier);
        }
    }
    return rank;
}

static bool same_in_any_case(ts_text text, const char *string) {
    return text.length == strlen(string) && strncasecmp(text.data, string, text.length) == 0;
}

bool ts_same_name(ts_text name, const char *wanted) {
    char name_room[MAX_NAME_BYTES], wanted_room[MAX_NAME_BYTES];
    ts_text left = squeeze(name, name_room), right = squeeze(ts_text_of(wanted), wanted_room);
    return left.length ? left.length == right.length && ends_with(left, right)
                       : same_in_any_case(name, wanted);
}

const char *ts_sentiment_name(ts_text label) {
    static const char *const spellings[][2] = {
        {"negative", "neg"}, {"neutral", "neu"}, {"positive", "pos"}};
    label.length -= ends_with(label, ts_text_of("."));
    for (size_t i = 0; i < TS_COUNT_OF(spellings); i++)
        if (same_in_any_case(label, spellings[i][0]) || same_in_any_case(label, spellings[i][1]))
            return spellings[i][0];
    return NULL;
}

bool ts_whole_number(ts_text label, int *number) {
    char spelled[MAX_NAME_BYTES + 1] = {0}, *end;
    if (!label.length || label.length > MAX_NAME_BYTES)
        return false;
    memcpy(spelled, label.data, label.length);
    if (strspn(spelled, "0123456789+-.eE") != label.length)
        return false;
    double value = strtod(spelled, &end);
    if (*end || fabs(value) > INT_MAX)
        return false;
    *number = (int)value;
    return *number == value;
}

unsigned ts_prediction_round(ts_text name) {
    const size_t length = strlen("predicted_label");
    if (!ts_starts_with(name, "predicted_label") && !ts_starts_with(name, "predicted_score"))
        return 0;
    if (name.length == length)
        return 1;
    unsigned round = 0;
    for (size_t i = length + 1; i < name.length; i++) {
        if (name.data[length] != '_' || !isdigit((unsigned char)name.data[i]) || round > 9999)
            return 0;
        round = 10 * round + (unsigned)(name.data[i] - '0');
    }
    return round;
}
