/* Giving new elements their initial value.  */

#ifndef MEMOPT_RUNTIME_D_IMAGES_H
#define MEMOPT_RUNTIME_D_IMAGES_H

#include "runtime/request.h"

/* Give the BYTES at BLOCK the first contents of REQUEST's elements.  */
void emit_elements (struct emitter *code, const struct request *request,
                    tree block, tree bytes);

#endif
