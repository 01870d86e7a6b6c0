/* Why a model answers as it does for one tweet. */
#ifndef TS_REPORT_EXPLANATION_H
#define TS_REPORT_EXPLANATION_H

#include "report/document.h"

typedef struct {
    ts_text text;
    const ts_explanation *why;
    const ts_model_info *info;
    double threshold;
} explained_tweet;

void put_explanation_text(document *out, const explained_tweet *tweet, bool coloured);
void put_explanation_json(document *out, const explained_tweet *tweet);

#endif
