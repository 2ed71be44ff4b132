/* What a TypeInfo or ClassInfo says about a D type.  */

#ifndef MEMOPT_MODELS_D_TYPES_H
#define MEMOPT_MODELS_D_TYPES_H

#include "models/request.h"

/* The word of a ClassInfo that points to the image of an instance.  */
#define CLASSINFO_IMAGE_WORD 3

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
   instance, or what is DEPTH levels of arrays into a type.  They refuse a type
   that is out of reach.  */
struct verdict describe_d_class (tree info, struct d_type *type);
struct verdict describe_d_element (tree info, int depth, struct d_type *type);

/* An associative array.  */
struct d_table
{
  tree key_info;
  struct d_type key, value;
};

bool describe_d_table (tree info, struct d_table *table);

/* The TypeInfo, without qualifiers, of what is DEPTH levels of arrays into the
   type at INFO; null if it is out of reach.  */
tree unqualified_d_type (tree info, int depth);

bool is_shared_d_type (tree info);

/* Whether VARIABLE is a class's table of methods.  */
bool is_d_vtable (tree variable);

/* The hooks for tables and types; see hooks.h.  */
bool is_d_table (tree variable);
HOST_WIDE_INT d_table_constant_from (tree variable);
void share_d_class (tree variable);
bool is_d_class (tree info);
bool is_plain_d_type (tree info);

#endif
