/* Keeping a rewrite from causing a warning.  */

#ifndef MEMOPT_IR_WARNINGS_H
#define MEMOPT_IR_WARNINGS_H

/* Have GCC give no warning about the optimized code of a function, from the
   time that memopt rewrites it.  */
void register_warning_filter (const char *plugin_name);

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

/* Silence what is called by the functions that have lost calls so far.  That
   was in time for GCC to learn more about the arguments.  */
void silence_callees (void);

#endif
