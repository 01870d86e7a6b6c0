/* Temporary: experiment knobs. */
#include <stdlib.h>
#define KNOB(name, fallback) ({ static int set_; static double v_; if (!__atomic_load_n(&set_, __ATOMIC_ACQUIRE)) { const char *e_ = getenv("K_" #name); v_ = e_ ? atof(e_) : (fallback); __atomic_store_n(&set_, 1, __ATOMIC_RELEASE); } v_; })
