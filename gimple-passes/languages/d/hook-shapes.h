/* What GCC's types say of a template hook.  It is noted on the hook, since
   under -flto those types lose their fields before the early passes.  */

#ifndef MEMOPT_LANGUAGES_D_HOOK_SHAPES_H
#define MEMOPT_LANGUAGES_D_HOOK_SHAPES_H

#include "ir/gcc.h"

struct hook_shape
{
  HOST_WIDE_INT unit;  /* The size of an element.  */
  HOST_WIDE_INT depth; /* How many levels of slices the array has.  */
  /* A bit for each parameter that is a slice like the result, and for each
     that is passed by reference.  */
  HOST_WIDE_INT arrays, references;
};

/* Note the shape of the current function, which makes an array, if its
   elements are plainly copied.  If JOINS, so must its parameters be.  */
void note_array_shape (bool joins);

/* Return whether HOOK has a shape, and put that in SHAPE.  */
bool find_shape (tree hook, struct hook_shape *shape);

#endif
