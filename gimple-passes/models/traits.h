/* What the symbols of the unit or, under -flto, of the whole program say of
   the runtime that the code will meet.  */

#ifndef MEMOPT_MODELS_TRAITS_H
#define MEMOPT_MODELS_TRAITS_H

#include "ir/gcc.h"

enum trait
{
  /* It defines malloc, free, new or delete.  They all come down to malloc, so
     one of its own rules them all out.  */
  TRAIT_OWN_ALLOCATOR,
  /* It registers conversions with printf.  */
  TRAIT_PRINTF_HANDLERS,
  /* It uses continuations, which copy the stack and put it back.  */
  TRAIT_CONTINUATIONS,
  /* It uses a collector that may stand behind malloc and new.  */
  TRAIT_COLLECTED_MALLOC,
  /* Some of it is D, with a runtime library that is not the compiler's.  */
  TRAIT_OWN_DRUNTIME,
  /* It makes pointers of integers, as interpreters do with their values.  */
  TRAIT_TAGGED_WORDS,
  /* It may be a shared library.  */
  TRAIT_LIBRARY
};

/* This may only be asked once the call graph is built.  */
bool program_has (enum trait trait);

/* At link time, let the partitions know the traits of the program.  */
void share_traits (void);

#endif
