/* Keeping what users say of their functions.  */

#ifndef MEMOPT_CHECKS_ANNOTATIONS_H
#define MEMOPT_CHECKS_ANNOTATIONS_H

/* Give the current function the attributes that a model file has for it, and
   keep GCC from inlining or cloning it if that would lose what is said.  */
void apply_annotations (void);

#endif
