/* Tables of allocator hooks that nothing writes.  */

#ifndef MEMOPT_LANGUAGES_C_CONSTANT_HOOKS_H
#define MEMOPT_LANGUAGES_C_CONSTANT_HOOKS_H

/* Note the tables of the unit whose address is only used to read them.  This
   needs all its bodies, in SSA form.  */
void note_hooks_that_are_only_read (void);

/* Note those that nothing stores to by name either.  This needs
   all the references, so it is not for a partition.  */
void find_constant_hooks (void);

/* Say whether those are constants.  */
void make_hooks_constant (bool is_constant);

#endif
