/* The plugin's arguments.  */

#ifndef MEMOPT_PLUGIN_ARGUMENTS_H
#define MEMOPT_PLUGIN_ARGUMENTS_H

#include "ir/gcc.h"

/* Apply the arguments of PLUGIN, once the passes are registered.  Report each
   mistake, and return whether there were none.  */
bool apply_arguments (const struct plugin_name_args *plugin);

/* The text that --help shows.  */
const char *arguments_help (void);

#endif
