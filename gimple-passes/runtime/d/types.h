/* What a TypeInfo or ClassInfo argument says about a D type.  */

#ifndef MEMOPT_RUNTIME_D_TYPES_H
#define MEMOPT_RUNTIME_D_TYPES_H

#include "ir/gcc.h"
#include "support/paths.h"

/* The word of a ClassInfo that points to the image of an instance.  */
#define CLASSINFO_IMAGE_WORD 3

/* A nonzero initial value, repeated every SIZE bytes: the scalar CONSTANT or
   the contents of VARIABLE.  If both are null, all is zero.  */
struct image
{
  HOST_WIDE_INT size;
  tree constant, variable;
};

struct d_type
{
  HOST_WIDE_INT size;
  unsigned align; /* In bytes; 0 if it is not known.  */
  struct image image;
  bool is_plain_data; /* Whether the collector passes over it.  */
  bool has_finalizer;
  bool has_postblit;
  bool compares_by_code; /* Whether == or hashing may run the user's code.  */
};

/* These describe, given the address INFO of its type information, a class
   instance, an item, or the elements DEPTH levels into an array.  They return
   why the type is out of reach, if it is.  */
enum reason describe_d_class (tree info, struct d_type *type);
enum reason describe_d_item (tree info, struct d_type *type);
enum reason describe_d_element (tree info, int depth, struct d_type *type);

/* Whether VARIABLE is the ClassInfo of a class, or its table of methods.  */
bool is_d_class_info (tree variable);
bool is_d_vtable (tree variable);

/* Whether OFFSET into a ClassInfo is past the fields that a program can
   write, where the tables of its interfaces are.  */
bool is_in_interface_tables (HOST_WIDE_INT offset);

#endif
