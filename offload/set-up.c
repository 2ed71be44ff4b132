/* Choosing the device, and its settings.  */

#include "device.h"
#include "set-up.h"

#include "opts.h"

/* Each of a GPU's many threads pays for a frame, and an AMD thread has 32 KiB
   of stack in all.  */
#define DEVICE_FRAME_BUDGET 512

static const struct device *device;

/* The headers were generated after the compiler was built.  Its options are
   what another set of patches would shift.  */

static bool
do_headers_fit (void)
{
  return cl_options_count == N_OPTS
         && cl_options[OPT_fopenmp].flag_var_offset
                == offsetof (struct gcc_options, x_flag_openmp);
}

/* OpenACC's frames are in NVIDIA's local memory.  */

static bool
has_atomics_in_frames (void)
{
  return device != &nvptx || flag_openmp;
}

bool
set_up_device (const char *target)
{
  for (const struct device *known : { &nvptx, &amdgcn })
    if (strcmp (target, known->target) == 0)
      device = known;
  if (!device)
    error ("memopt: it knows no device with the target %s", target);
  else if (!do_headers_fit ())
    error ("memopt: this compiler was built from other source than the "
           "headers of this plugin; remove %<build/offload%> and run "
           "%<make offload%>");
  settings.frame_budget = DEVICE_FRAME_BUDGET;
  settings.spill_limit = 0;
  static const struct device_rules rules
      = { has_atomics_in_frames, lanes_of_statement };
  device_rules = &rules;
  return !seen_error ();
}

void
check_device_arguments (void)
{
  if (settings.spill_limit)
    error ("memopt: a device has no chunks, so %<spill-limit%> must be 0");
  if (settings.counting)
    error ("memopt: a device has no file to write the counts of %<count%> to");
}

bool
is_onchip_enabled (void)
{
  return !settings.disabled[TRANSFORM_ONCHIP];
}

bool
are_lanes_wanted (void)
{
  return !is_idle () || is_onchip_enabled ();
}

unsigned
run_lanes (void)
{
  find_lanes ();
  return 0;
}

unsigned
run_onchip (void)
{
  move_arrays_on_chip (device);
  return 0;
}
