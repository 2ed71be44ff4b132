/* One fiber beside the main stack, both known to the collector.  */

#ifndef FIBER_H
#define FIBER_H

/* BODY starts at the next switch.  */
void start_fiber (void (*body) (void));

/* Go on with the other side; return false if there is none.  */
int switch_sides (void);

int is_in_fiber (void);

#endif
