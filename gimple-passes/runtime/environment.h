/* What the command line and the program's symbols say of the runtime that the
   code will meet.  */

#ifndef MEMOPT_RUNTIME_ENVIRONMENT_H
#define MEMOPT_RUNTIME_ENVIRONMENT_H

#include "ir/gcc.h"

/* These two read the command line, and so mean nothing at link time.  */

/* Whether -fno-builtin or -ffreestanding is in force.  */
bool are_built_ins_off (void);

/* The alignment in bytes that -faligned-new=N makes plain "new" promise, or
   0.  */
unsigned promised_new_alignment (void);

/* Note on the current function what it may call, for the link-time passes. */
void note_environment (void);

/* Whether new code in the current function may call the C library.  */
bool may_call_library (void);

/* Whether a copy in the current function may become a call of memmove.  The
   function might be part of memmove itself.  */
bool may_call_memmove (void);

/* Whether druntime is sure to scan the static data of the current function. */
bool is_data_scanned_by_druntime (void);

/* What holds for the unit or, under -flto, for the whole program.  */
enum trait
{
  /* It defines malloc, free, new or delete.  They all come down to malloc, so
     one of its own rules them all out.  */
  TRAIT_OWN_ALLOCATOR,
  /* It registers conversions with printf.  */
  TRAIT_PRINTF_HANDLERS,
  /* It uses Guile, whose continuations copy the stack and put it back.  */
  TRAIT_CONTINUATIONS,
  /* It uses Boehm's collector, which may then stand behind malloc and new.  */
  TRAIT_BOEHM
};

bool program_has (enum trait trait);

/* At link time, let the partitions know the traits of the program.  */
void share_traits (void);

#endif
