/* Hot loops run over a model's outputs, of which two or three classes have one or two. Compiled
 * for those widths apart, the inner loops disappear. */
#ifndef TS_SUPPORT_WIDTH_H
#define TS_SUPPORT_WIDTH_H

#include <stddef.h>

#define TS_SPECIALISED static inline __attribute__((always_inline))

/* Evaluates `call`, a call of a TS_SPECIALISED function that names the variable `width`. */
#define TS_WITH_WIDTH(value, call)                                                                 \
    ((value) == 1   ? TS_LET_WIDTH(1, call)                                                        \
     : (value) == 2 ? TS_LET_WIDTH(2, call)                                                        \
                    : TS_LET_WIDTH(value, call))
#define TS_LET_WIDTH(value, call)                                                                  \
    ({                                                                                             \
        const size_t width = (value);                                                              \
        (call);                                                                                    \
    })

#endif
