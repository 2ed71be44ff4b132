/* Getting the bodies of std::string's members.  */

#ifndef MEMOPT_LANGUAGES_CXX_STD_STRING_H
#define MEMOPT_LANGUAGES_CXX_STD_STRING_H

#include "ir/gcc.h"

/* Have the front end instantiate the members that FUNCTION names.  */
void ask_for_string_bodies (tree function);

/* Make the members that the unit has instantiated its own.  */
void make_string_bodies_private (void);

#endif
