/* The attributes behind memopt.h.  */

#ifndef MEMOPT_ATTRIBUTES_H
#define MEMOPT_ATTRIBUTES_H

void register_attributes (const char *plugin_name);

#endif
