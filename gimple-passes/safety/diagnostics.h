/* Giving the diagnostics that stock GCC gives, and no others.  */

#ifndef MEMOPT_SAFETY_DIAGNOSTICS_H
#define MEMOPT_SAFETY_DIAGNOSTICS_H

void register_stock_warnings (const char *plugin_name);

/* Call this before the code is changed.  If the process is then a twin, it
   must not change it after all.  */
void give_stock_warnings (void);

#endif
