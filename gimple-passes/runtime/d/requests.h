/* What a call of druntime asks for.  */

#ifndef MEMOPT_RUNTIME_D_REQUESTS_H
#define MEMOPT_RUNTIME_D_REQUESTS_H

#include "runtime/request.h"

/* Whether REQUEST names the type of its block.  */
bool is_typed (const struct request *request);

/* Fill in REQUEST from that type, or from its attribute bits if it has any. */
struct verdict describe_typed (struct request *request);
struct verdict describe_attribute_bits (struct request *request);

void list_typed_contents (const struct request *request,
                          vec<struct content> *contents);

#endif
