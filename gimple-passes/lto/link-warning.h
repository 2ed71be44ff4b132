/* Telling the user that the link line lacks the plugin.  */

#ifndef MEMOPT_LTO_LINK_WARNING_H
#define MEMOPT_LTO_LINK_WARNING_H

/* At compile time, and at link time.  */
void plant_link_warning (void);
void remove_link_warnings (void);

#endif
