/* The colour of a class, the same on a terminal and on a page. */
#ifndef TS_REPORT_TONE_H
#define TS_REPORT_TONE_H

#include <stddef.h>

typedef struct {
    const char *css_class;
    const char *ansi_code;
} tone;

extern const tone tone_negative, tone_neutral, tone_positive, tone_training, tone_validation;

const tone *class_tone(const char *name, size_t index);

#endif
