/* Where memopt's passes sit among GCC's.  */

#ifndef MEMOPT_PLUGIN_PIPELINE_H
#define MEMOPT_PLUGIN_PIPELINE_H

void register_passes (const char *plugin_name);

/* Dump the code after the pass called NAME, or after "all".  Return false if
   there is no such pass.  */
bool enable_dump (const char *name);

#endif
