/* Which functions memopt has rewritten.  */

#ifndef MEMOPT_IR_REWRITTEN_H
#define MEMOPT_IR_REWRITTEN_H

/* Note that memopt rewrites the current function.  */
void note_rewrite (void);
bool is_rewritten (void);

/* Note that the rewrite takes calls of allocators out of it.  */
void note_removed_calls (void);

/* Likewise if GCC knows more of the current function for the rewriting of one
   that is inlined into it, or that it calls.  */
void inherit_rewrites (void);

/* Note what the callers of the current function inherit.  */
void bequeath_rewrites (void);

#endif
