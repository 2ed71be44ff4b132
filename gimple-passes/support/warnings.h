/* Keeping a rewrite from causing a warning.  */

#ifndef MEMOPT_WARNINGS_H
#define MEMOPT_WARNINGS_H

/* Have GCC give no warning about the optimized code of a function, from the
   time that memopt rewrites it.  */
void register_warning_filter (const char *plugin_name);

/* Note that memopt rewrites the current function.  */
void note_rewrite (void);
bool is_rewritten (void);

/* Likewise, if one that it has rewritten is inlined into the current one.  */
void note_inlined_rewrites (void);

#endif
