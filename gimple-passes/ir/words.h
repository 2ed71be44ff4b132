/* Which types have words that a collector may take for pointers.  */

#ifndef MEMOPT_IR_WORDS_H
#define MEMOPT_IR_WORDS_H

#include "ir/gcc.h"

/* Whether TYPE has a pointer, or integers that could hold one.  */
bool has_room_for_pointer (tree type);

/* Whether TYPE, which IS_VOLATILE or not, is a volatile word.  */
bool is_volatile_word (tree type, bool is_volatile);

/* Whether the variable DECL is or contains one.  */
bool has_volatile_word (tree decl);

#endif
