/* offload/ is what memopt does in the compilers that GCC runs for a GPU.  It
   is linked into their builds of the plugin alone.

   It needs the whole of the device's code, which such a compiler is given at
   once.  It guarantees that the other folders put no block where the lanes of
   a thread would see it differently (lanes.h), and it adds the transformation
   "onchip" (onchip.h).

   This file has what differs between devices.  */

#ifndef MEMOPT_OFFLOAD_DEVICE_H
#define MEMOPT_OFFLOAD_DEVICE_H

#include "ir/emitter.h"
#include "support/verdicts.h"

#define MAX_SLICE_ALIGN 16

/* Where an array goes in the team's memory.  */
struct slices
{
  HOST_WIDE_INT offset; /* Of the first, among the bytes that memopt takes.  */
  HOST_WIDE_INT stride; /* From one thread's to the next.  */
  unsigned align;       /* In bytes.  */
};

struct device
{
  const char *target;
  int threads; /* The most that an OpenMP team can have.  */

  /* The bytes of a team's memory that neither the program nor libgomp uses. */
  HOST_WIDE_INT (*free_bytes) (void);
  /* Whether all that the current function does with ARRAY works there too.  */
  struct verdict (*can_reach) (tree array);
  /* Have the current function use SLICES in the place of ARRAY.  */
  void (*move) (tree array, struct slices slices);
  /* Give each team the BYTES that all slices take.  May be null.  */
  void (*reserve) (HOST_WIDE_INT bytes);
};

extern const struct device nvptx, amdgcn;

/* Put the memory at the address that CODE has computed, as the SSA name
   POINTER, in the place of ARRAY from the start of the function.  */
void substitute_slice (tree array, struct slices slices, gimple_seq code,
                       tree pointer);

#endif
