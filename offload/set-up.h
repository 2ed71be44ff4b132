/* What plugin/ calls in a build for a device.  */

#ifndef MEMOPT_OFFLOAD_SET_UP_H
#define MEMOPT_OFFLOAD_SET_UP_H

/* Adopt the defaults for the device TARGET; or give an error and return false.
 */
bool set_up_device (const char *target);

/* Give an error for each argument that makes no sense on a device.  */
void check_device_arguments (void);

/* The gates and the work of the two passes.  */
bool are_lanes_wanted (void);
unsigned run_lanes (void);
bool is_onchip_enabled (void);
unsigned run_onchip (void);

#endif
