/* What users say of their functions, by an attribute or in a model file.  */

#ifndef MEMOPT_RUNTIME_ANNOTATIONS_H
#define MEMOPT_RUNTIME_ANNOTATIONS_H

#include "ir/gcc.h"

#define ALLOCATOR_ATTRIBUTE "memopt_allocator"
#define ZEROING_ATTRIBUTE "memopt_zeroing_allocator"
#define DEALLOCATOR_ATTRIBUTE "memopt_deallocator"
#define NOESCAPE_ATTRIBUTE "memopt_noescape"

/* The model that FUNCTION's attributes amount to, or null.  */
const struct model *model_by_attributes (tree function);

/* A bit for each parameter of FUNCTION that is said not to escape.  */
unsigned unescaping_parameters (tree function);

/* Give the current function the attributes that a model file has for it, and
   keep GCC from inlining or cloning it if that would lose what is said.  */
void apply_annotations (void);

#endif
