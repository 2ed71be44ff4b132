/* Hidden attributes.  notes.def lists them all.  */

#ifndef MEMOPT_IR_NOTES_H
#define MEMOPT_IR_NOTES_H

#include "ir/gcc.h"

enum note
{
#define NOTE(id, name) NOTE_##id,
#include "ir/notes.def"
#undef NOTE
};

/* NODE is a declaration or a type.  */
bool has_note (tree node, enum note note);

/* The list of values that NOTE has on NODE, or null.  */
tree note_values (tree node, enum note note);

/* Its value at INDEX, which is a number; 0 if there is no such note.  */
HOST_WIDE_INT note_number (tree node, enum note note, int index = 0);

/* Put NOTE on DECL, with a list of VALUES that replaces any that it had.  */
void set_note (tree decl, enum note note, tree values = NULL_TREE);

/* Return a variant of TYPE that has NOTE, with the given VALUES.  */
tree type_with_note (tree type, enum note note, tree values);

/* Return a list of values that is NUMBER, followed by REST.  */
tree number_list (HOST_WIDE_INT number, tree rest = NULL_TREE);

/* The name of its attribute.  */
const char *note_name (enum note note);

#endif
