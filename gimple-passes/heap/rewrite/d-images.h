/* Giving new elements their initial value.  */

#ifndef MEMOPT_HEAP_REWRITE_D_IMAGES_H
#define MEMOPT_HEAP_REWRITE_D_IMAGES_H

#include "models/request.h"

/* Give the BYTES at BLOCK the first contents of REQUEST's elements.  */
void emit_elements (struct emitter *code, const struct request *request,
                    tree block, tree bytes);

/* Store IMAGE at BLOCK.  INFO is the ClassInfo that it is of, or null.  */
void emit_d_image (struct emitter *code, const struct image *image, tree info,
                   tree block);

#endif
