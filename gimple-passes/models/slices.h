/* The slices of the models: a length, and then a pointer.  */

#ifndef MEMOPT_MODELS_SLICES_H
#define MEMOPT_MODELS_SLICES_H

#include "ir/emitter.h"

#define SLICE_BYTES (2 * WORD_BYTES)

/* The two fields of SLICE, as references.  */

inline tree
slice_length (tree slice)
{
  return part_of (size_type_node, slice, 0);
}

inline tree
slice_pointer (tree slice)
{
  return part_of (ptr_type_node, slice, WORD_BYTES);
}

#endif
