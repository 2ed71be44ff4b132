/* Getting the bodies of std::string's members.  */

#ifndef MEMOPT_RUNTIME_STD_STRING_H
#define MEMOPT_RUNTIME_STD_STRING_H

#include "ir/gcc.h"

/* If FILE is the header that would declare the string's members extern, have
   it instantiate them.  */
void ask_for_string_bodies (const char *file);

/* If the current function is here only for that reason, keep GCC from looking
   into it.  */
void hide_string_body (void);

/* Make the members that the unit has instantiated its own.  */
void make_string_bodies_private (void);

#endif
