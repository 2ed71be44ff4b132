/* heap/rewrite/ carries out a plan.

   It needs a plan that has been verified, and never sees a graph.  It decides
   nothing: each edit is applied, or else there is an internal error.

   This file has the operations on storage.  A kind of storage is one file that
   provides them.  */

#ifndef MEMOPT_HEAP_REWRITE_STORAGE_H
#define MEMOPT_HEAP_REWRITE_STORAGE_H

#include "heap/plan/plan.h"
#include "heap/rewrite/release.h"

/* A storage, as one version of a function has it.  */
struct placed_storage
{
  struct space
      space; /* For a kind that holds blocks.  This must come first.  */
  const struct storage *plan; /* Null for the lent region.  */
  tree variable;

  /* For a region.  */
  struct region_mode mode;
  tree start;
  tree cursor; /* A register or memory.  */
  tree size;   /* A constant or memory.  */
  tree limit;  /* Where the cursor must stop: SIZE, if that is all.  */
  tree wait;   /* A word of its header, if it has that.  */
  /* With chunks: a word of its header, and if it is recycled, the chunks of
   the half that is not in use and a register that says which one is.  */
  tree chunk;
  tree other_chunk, half;
  /* By level after the first: registers that hold a position past all blocks
     of the levels before.  */
  tree floors[MAX_LEVELS];

  /* For a cold slot: a register that says where the block is now, and the call
     that would allocate it.  */
  tree current;
  struct request request;

  struct early_free early_free;
};

/* An operation is null where a plan never asks for it.  "take" and "owns" are
   those of the space.  */
struct storage_operations
{
  /* Give SELF, which has just its plan, its variables and its space.  */
  void (*declare) (struct placed_storage *self);
  /* Take charge of the block of REQUEST, the storage's only member.  */
  void (*adopt) (struct placed_storage *self, const struct request *request);
  void (*open) (struct emitter *code, const struct placed_storage *self);
  /* Give back the room of all blocks from LEVEL on.  */
  void (*reset) (struct emitter *code, const struct placed_storage *self,
                 int level);
  void (*close) (struct emitter *code, const struct placed_storage *self);
  /* Do what another kind of MARKER says.  ANCHOR stands in its place.  */
  void (*mark) (struct emitter *code, const struct placed_storage *self,
                struct marker marker, const gasm *anchor);
};

extern const struct storage_operations slot_operations, region_operations,
    cold_slot_operations, early_free_operations;

/* Add to the frame a variable for STORAGE, called NAME.  */
tree declare_storage (const struct storage *storage, const char *name);

/* If the dead blocks of STORAGE are to be overwritten, do that to its VARIABLE
   from the offset FIRST up to END.  */
void emit_overwrite (struct emitter *code, const struct storage *storage,
                     tree variable, tree first, tree end);

/* The usual "close".  */
void emit_end_of_life (struct emitter *code,
                       const struct placed_storage *self);

#endif
