/* The attributes behind memopt.h.  */

#ifndef MEMOPT_PLUGIN_DECLARATIONS_H
#define MEMOPT_PLUGIN_DECLARATIONS_H

void register_attributes (const char *plugin_name);

#endif
