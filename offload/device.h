/* offload/ is what memopt does in the compilers that GCC runs for a GPU.  It
   is linked into their builds of the plugin alone.

   It needs the whole of the device's code, which such a compiler is given at
   once.  It guarantees that the other folders put no block where the lanes of
   a thread would see it differently (lanes.c), and it adds the transformation
   "onchip" (onchip.c).

   This file has what differs between devices.  */

#ifndef MEMOPT_OFFLOAD_DEVICE_H
#define MEMOPT_OFFLOAD_DEVICE_H

#include "ir/emitter.h"
#include "safety/safety.h"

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

/* calls.c: where a call on a device may lead.  */

typedef hash_set<cgraph_node *> function_set;

/* Add to REACHED each function that may start in the same thread while CALL
   runs.  */
void find_reached (cgraph_edge *call, function_set *reached);

/* The function that VARIANT, a reference from the stand-in that GCC calls
   until it has chosen among the variants of a function, is to.  */
cgraph_node *function_named_by (const ipa_ref *variant);

/* Whether NODE may start in a thread that is already running it.  */
bool may_start_again (cgraph_node *node);

/* lanes.c: finding the code that the lanes of a thread run side by side.  */

/* Note on each function what it has to do with lanes.  */
void find_lanes (void);

/* The set of "enum lanes" for STATEMENT, which is in the current function.  */
unsigned lanes_of_statement (gimple *statement);

/* array-uses.c: what a function does with one of its arrays.  */

struct array_uses
{
  tree array;
  /* The SSA names that are computed from its address, and so point into it.
   One that a PHI defines may point elsewhere too.  */
  mutable auto_bitmap versions;
  /* What names it or one of them, once each: those that define a pointer, and
     the others.  Clobbers are left out.  */
  auto_vec<gimple *> definitions, statements;
};

/* Fill in USES for ARRAY, a local of the current function.  */
void find_array_uses (tree array, struct array_uses *uses);

/* Whether OPERAND is one of the pointers, or an address in the array.  */
bool points_into (const struct array_uses *uses, tree operand);

/* Whether OPERAND is a reference to memory of the array.  */
bool refers_to (const struct array_uses *uses, tree operand);

/* Whether STATEMENT only compares or subtracts its operands.  */
bool compares_pointers (const gimple *statement);

/* unrolling.c: arrays that can be in registers.  */

/* Whether each of USES is at a constant place once some short loops are
   unrolled.  If so, add those to LOOPS.  */
bool fits_registers (const struct array_uses *uses, vec<class loop *> *loops);

/* Have GCC unroll LOOPS completely.  */
void ask_for_unrolling (const vec<class loop *> &loops);

/* named-space.c: moving the accesses of an array to a named address space.  */

/* Whether each access of ARRAY is in the current function, is known to be of
   nothing else, and can be rewritten.  */
bool can_change_space (tree array);

/* Have each take its address for a number in SPACE.  The caller must then make
   the address of ARRAY that number.  */
void change_space (tree array, addr_space_t space);

/* onchip.c: the transformation "onchip".  */

/* Move the private arrays of the program to the team's memory of DEVICE.  All
   bodies must be at hand, and the lanes known.  */
void move_arrays_on_chip (const struct device *device);

#endif
