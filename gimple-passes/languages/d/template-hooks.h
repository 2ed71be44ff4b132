/* The hooks that are templates since GDC 13.  */

#ifndef MEMOPT_LANGUAGES_D_TEMPLATE_HOOKS_H
#define MEMOPT_LANGUAGES_D_TEMPLATE_HOOKS_H

/* If the current function is one, these note its types while they are whole,
   and keep GCC from inlining it.  */
void note_hook_shape (void);
void hold_template_hook (void);

/* Turn the current function's calls of them into calls of the C hooks.  Return
   how many there were.  */
int lower_template_hooks (void);

#endif
