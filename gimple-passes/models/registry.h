/* The models in force, by the linker's name for their function.  */

#ifndef MEMOPT_MODELS_REGISTRY_H
#define MEMOPT_MODELS_REGISTRY_H

#include "ir/gcc.h"
#include "models/model.h"

/* Add the models in the file at PATH, or of the library of that name, which
   override earlier ones of the same name.  Report a mistake and return
   false.  */
bool add_model_file (const char *path);

/* The line of a model file that has the name of FUNCTION, or null.  */
const struct model *line_for (tree function);

/* The lines of the user's own files, and the one of them for NAME, or null. */
const vec<const struct model *> &users_models (void);
const struct model *users_line_named (const char *name);

/* Like line_for, but null at once if no line has an annotation.  */
const struct model *annotations_of (tree function);

#endif
