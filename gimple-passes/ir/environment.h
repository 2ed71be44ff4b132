/* What the command line says of the library that the code will meet.  */

#ifndef MEMOPT_IR_ENVIRONMENT_H
#define MEMOPT_IR_ENVIRONMENT_H

#include "ir/gcc.h"

/* These three read the command line, and so mean nothing at link time.  */

/* Whether the last option with CODE is its "no-" form.  */
bool is_turned_off (size_t code);

/* Whether it is on the command line at all.  */
bool is_given (size_t code);

/* Whether -fno-builtin or -ffreestanding is in force.  */
bool are_built_ins_off (void);

/* The alignment in bytes that -faligned-new=N makes plain "new" promise, or
   0.  */
unsigned promised_new_alignment (void);

/* Note on the current function what it may call, for the link-time passes.  */
void note_environment (void);

/* Whether new code in the current function may call the C library.  */
bool may_call_library (void);

/* Whether a copy in the current function may become a call of memmove.  The
   function might be part of memmove itself.  */
bool may_call_memmove (void);

/* Whether diagnostics may be written as something other than text.  */
bool has_diagnostics_format (void);

/* Whether the front end saves what it has parsed, for other units.  */
bool is_writing_header (void);

#endif
