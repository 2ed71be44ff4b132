/* Writing straight-line code and branches into the current function.

   An emitter appends to a block that already falls through to wherever the new
   code is to continue.  Variables that are assigned more than once are plain
   registers; finish_rewriting has GCC's renamer put them into SSA form.  */

#ifndef MEMOPT_IR_EMITTER_H
#define MEMOPT_IR_EMITTER_H

#include "ir/gcc.h"

struct emitter
{
  basic_block block;
  location_t place;
};

/* Code that runs instead of a call, and may fall back on it.  */
struct detour
{
  struct emitter code;
  basic_block fallback; /* Holds just the call.  */
  basic_block rejoin;
  tree result; /* What to assign the call's result to, or null.  */
};

/* An emitter for code to run just before STATEMENT.  */
struct emitter emitter_before (gimple *statement);

/* An emitter for code to run when CALL has returned.  */
struct emitter emitter_after (gcall *call);

/* An emitter for a new block, near that of EMITTER, that goes on to TARGET.
   Nothing leads to it yet.  */
struct emitter emitter_towards (const struct emitter *emitter,
                                basic_block target);

/* Reroute control round CALL.  The call goes away unless the detour branches
   to its fallback.  */
struct detour detour_around (gcall *call);

void emit (struct emitter *emitter, gimple *statement);

/* A register of TYPE, called NAME in dumps, that may be assigned many
   times.  */
tree new_register (tree type, const char *name);

/* These return the operand that holds the result.  */
tree emit_binary (struct emitter *emitter, enum tree_code code, tree a,
                  tree b);
tree emit_convert (struct emitter *emitter, tree type, tree operand);
tree emit_offset (struct emitter *emitter, tree pointer, tree bytes);
tree emit_round_up (struct emitter *emitter, tree bytes, unsigned multiple);
tree emit_read (struct emitter *emitter, tree from);
tree emit_call (struct emitter *emitter, tree function, tree a,
                tree b = NULL_TREE, tree c = NULL_TREE);

/* Emit CALL as a stand-in for the call MODEL: what it throws goes to the same
   handler.  */
void emit_like (struct emitter *emitter, gcall *model, gcall *call);

/* Call FUNCTION as a stand-in likewise, and return its result.  */
tree emit_call_like (struct emitter *emitter, gcall *model, tree function,
                     tree a, tree b = NULL_TREE, tree c = NULL_TREE);

/* Return a copy of POINTER that is in a register from here on.  GCC could
   otherwise put off computing it.  */
tree emit_in_register (struct emitter *code, tree pointer);

/* TO = FROM, where TO is a register or memory.  */
void emit_assign (struct emitter *emitter, tree to, tree from);

/* The TYPE at OFFSET bytes from POINTER, as a reference that may alias
   anything.  */
tree memory_at (tree type, tree pointer, HOST_WIDE_INT offset);

/* The TYPE at OFFSET bytes into the object AGGREGATE.  */
tree part_of (tree type, tree aggregate, HOST_WIDE_INT offset);

/* VALUE as an operand of an asm statement, under CONSTRAINT.  */
tree asm_operand (const char *constraint, tree value);

/* An asm statement that does nothing, but that GCC must keep.  It reads the
   memory OBJECT, unless that is null; GCC then takes any call to read that
   too.  */
gasm *build_barrier (tree object = NULL_TREE);

/* One that no access to memory can be moved across.  */
gasm *build_memory_barrier (void);

/* Return an empty block that follows all that EMITTER writes from now on.  */
basic_block new_label (const struct emitter *emitter);

/* Return a block for what it writes next, that control can come back to.  */
basic_block emit_label (struct emitter *emitter);

/* End the block of EMITTER by going to TARGET.  */
void emit_goto (struct emitter *emitter, basic_block target);

/* Go to TARGET if "A CODE B", which has the given CHANCE.  */
void emit_jump_if (struct emitter *emitter, enum tree_code code, tree a,
                   tree b, basic_block target, profile_probability chance);

/* Return an emitter for code that runs if "A CODE B" and then goes to TARGET,
   or, if that is null, on to what EMITTER writes next.  */
struct emitter emit_if (struct emitter *emitter, enum tree_code code, tree a,
                        tree b, profile_probability chance,
                        basic_block target = NULL);

/* A loop over the offsets below END, in steps of STEP.  */
struct counted_loop
{
  struct emitter body;
  tree offset;
};

struct counted_loop emit_loop (struct emitter *emitter, tree end, tree step);

/* A loop over a list from FIRST on, whose items have the next at the offset
   LINK.  The body may free its item.  */
struct list_loop
{
  struct emitter body;
  tree item;
};

struct list_loop emit_list_loop (struct emitter *emitter, tree first,
                                 HOST_WIDE_INT link);

/* End the life of VARIABLE where CALL throws to a handler in this function. It
   would otherwise keep the calls after that from being tail calls.  */
void end_life_on_throw (gcall *call, tree variable);

/* Delete STATEMENT, whose results nothing but debug statements may use.  */
void remove_statement (gimple *statement);

/* Add to CODE what reads FROM, a register or memory; return the name for
   it.  */
tree build_load (gimple_seq *code, tree from);

/* Run CODE, which may be empty, first thing in the function.  */
void insert_at_entry (gimple_seq code);

/* Put CODE, which may be empty, in the place of STATEMENT.  If that defines an
   SSA name, CODE must.  */
void replace_statement (gimple *statement, gimple_seq code);

/* If CALL is of FUNCTION, which stands for a copy of its first argument, make
   it that copy and return true.  */
bool replace_by_first_argument (gcall *call, tree function);

/* Offer REWRITE each call that the current function now has, and return how
   many it took.  */
int rewrite_calls (bool (*rewrite) (gcall *call));

/* How many calls of one function a rewrite may turn into branching code.
   Several of GCC's passes take more than linear time in that.  */
#define MAX_EXPANSIONS 24

/* Like rewrite_calls, for such a rewrite, which may also look at the whole
   function each time.  The calls in loops come first.  */
int expand_calls (bool (*expand) (gcall *call));

/* Bring the CFG, the SSA form and the loops of the current
   function up to date.  */
void finish_rewriting (void);

/* Do just the part of that which new loads and stores need.  */
void update_virtual_operands (void);

#endif
