/* What it takes to analyze libstdc++'s std::string.  */

#ifndef MEMOPT_RUNTIME_STD_STRING_H
#define MEMOPT_RUNTIME_STD_STRING_H

#include "ir/gcc.h"

/* If FILE is the header that would declare the string's members extern, have
   it instantiate them.  */
void ask_for_string_bodies (const char *file);

/* If the current function is here only for that reason, keep GCC from looking
   into it.  */
void hide_string_body (void);

bool is_hidden_body (tree function);

/* If REFERENCE is the buffer in a string, its size; otherwise 0.  */
HOST_WIDE_INT span_of_string_buffer (tree reference);

#endif
