/* Messages and progress on stderr, and what a terminal can show.
 * Call these from one thread at a time. */
#ifndef TS_CLI_MESSAGES_H
#define TS_CLI_MESSAGES_H

#include "tweetsent.h"

/* Prints "tweetsent: ", the text made safe for a terminal, and a newline. */
__attribute__((format(printf, 1, 2))) void message(const char *format, ...);

/* A ts_progress that draws on a terminal only. A negative `done` shows the stage alone. */
bool show_progress(void *context, const char *stage, double done);
/* Adds to the total of this run, and shows it as progress. */
void count_rows_read(size_t more);
/* Call it before writing to stdout; message() does so itself. */
void clear_progress(void);

/* On a terminal, unless NO_COLOR is set. */
bool stdout_takes_colour(void);

#endif
