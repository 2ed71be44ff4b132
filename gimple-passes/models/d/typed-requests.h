/* What a call of druntime asks for.  */

#ifndef MEMOPT_MODELS_D_TYPED_REQUESTS_H
#define MEMOPT_MODELS_D_TYPED_REQUESTS_H

#include "models/request.h"

/* druntime's attribute bits.  */
enum
{
  BIT_FINALIZE = 0x1,
  BIT_NO_SCAN = 0x2,
  BIT_NO_MOVE = 0x4,
  BIT_APPENDABLE = 0x8,
  BIT_NO_INTERIOR = 0x10,
  BIT_STRUCT_FINALIZE = 0x20
};

/* Whether REQUEST names the type of its block.  */
bool is_typed (const struct request *request);

/* Fill in REQUEST from that type, or from its attribute bits if it has any. */
struct verdict describe_typed (struct request *request);
struct verdict describe_attribute_bits (struct request *request);

void list_typed_contents (const struct request *request,
                          vec<struct content> *contents);

#endif
