/* The transformation "onchip".  */

#ifndef MEMOPT_OFFLOAD_ONCHIP_H
#define MEMOPT_OFFLOAD_ONCHIP_H

#include "device.h"

/* Move the private arrays of the program to the team's memory of DEVICE.  All
   bodies must be at hand, and the lanes known.  */
void move_arrays_on_chip (const struct device *device);

#endif
