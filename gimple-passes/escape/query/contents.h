/* What the objects of SYMBOL's graph may hold.  */

#ifndef MEMOPT_ESCAPE_QUERY_CONTENTS_H
#define MEMOPT_ESCAPE_QUERY_CONTENTS_H

#include "escape/translate/program.h"

/* Whether OBJECT may hold the address of anything but a constant.  */
bool may_hold_pointer (const struct symbol *symbol, int object);

/* Add to CONTENTS the objects whose addresses OBJECT may hold, constants
   aside. Return false if it may also hold one that is not known.  */
bool find_contents (const struct symbol *symbol, int object,
                    vec<int> *contents);

/* Whether a variable, or a block from alloca, may lead to one of OBJECTS.  */
bool is_reached_from_variable (const struct symbol *symbol,
                               const vec<int> &objects);

/* Add to REACHED all that OBJECTS lead to.  */
void find_reached (const struct symbol *symbol, const_bitmap objects,
                   bitmap reached);

/* Add to STORED what may be stored in one of OBJECTS as a pointer.  */
void find_stored_pointers (const struct symbol *symbol,
                           const vec<int> &objects, bitmap stored);

/* A store that puts the address of HELD in CONTAINER.  Each is surely the
   latest that its site has made, or else is NO_INDEX.  */
struct inner_store
{
  int held, container;
};

/* Add to STORES those that may put one of OBJECTS in another.  A difference of
   two may lead from one to the other, and counts.  SYMBOL is the current
   function.  */
void find_inner_stores (const struct symbol *symbol, const_bitmap objects,
                        vec<struct inner_store> *stores);

#endif
