/* Compiles a file into the library. The path is relative to the top of the source tree, and the
 * Makefile must list it as a prerequisite of the object. */
#ifndef TS_SUPPORT_EMBED_H
#define TS_SUPPORT_EMBED_H

#include "tweetsent.h"

/* Defines `static ts_text name(void)`. A NUL follows the text. */
#define TS_EMBED(name, path)                                                                       \
    __asm__(".globl ts_" #name "_start, ts_" #name "_end\n" /* link-time optimisation needs it */  \
            ".hidden ts_" #name "_start, ts_" #name "_end\n"                                       \
            ".pushsection .rodata\n.balign 64\n"                                                   \
            "ts_" #name "_start:\n.incbin \"" path "\"\n"                                          \
            "ts_" #name "_end:\n.byte 0\n.popsection");                                            \
    __attribute__((visibility("hidden"))) extern const char ts_##name##_start[],                   \
        ts_##name##_end[];                                                                         \
    static ts_text name(void) {                                                                    \
        return (ts_text){ts_##name##_start,                                                        \
                         (uintptr_t)ts_##name##_end - (uintptr_t)ts_##name##_start};               \
    }

#endif
