/* Registers come before on-chip memory.

       float v[4];                          v0 = f (0); v1 = f (1);
       for (i = 0; i < 4; i++)        =>    v2 = f (2); v3 = f (3);
         v[i] = f (i);

   GCC keeps an array in registers if each access is at a constant place, but
   at -O2 it unrolls no loop that would grow.  So such loops are marked, as
   "#pragma GCC unroll" would, and GCC does the rest.  */

#include "device.h"

#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-niter.h"

#define MAX_REGISTER_BYTES 128
#define MAX_ROUNDS 16

/* Of a statement, with all the marked loops round it.  */
#define MAX_COPIES 32

struct unrolling
{
  const struct array_uses *uses;
  vec<class loop *> *loops;
  auto_bitmap seen;
};

static bool is_known (struct unrolling *self, tree operand);

static bool
is_known_in_each_round (struct unrolling *self, gphi *phi)
{
  class loop *loop = gimple_bb (phi)->loop_father;
  if (loop->header != gimple_bb (phi) || loop->unroll || loop->simduid
      || !IN_RANGE (max_loop_iterations_int (loop), 0, MAX_ROUNDS))
    return false;
  if (!self->loops->contains (loop))
    self->loops->safe_push (loop);
  for (unsigned i = 0; i < gimple_phi_num_args (phi); i++)
    if (!is_known (self, gimple_phi_arg_def (phi, i)))
      return false;
  return true;
}

/* A callback for walk_tree, which stops at a name that is not known.  */

static tree
find_unknown (tree *node, int *, void *data)
{
  return TREE_CODE (*node) == SSA_NAME
                 && !is_known ((struct unrolling *)data, *node)
             ? *node
             : NULL_TREE;
}

/* Whether OPERAND is computed from just constants and the counters of short
   loops.  For a reference, that is said of its address.  */

static bool
is_known (struct unrolling *self, tree operand)
{
  if (TREE_CODE (operand) != SSA_NAME)
    return !walk_tree (&operand, find_unknown, self, NULL);
  if (!bitmap_set_bit (self->seen, SSA_NAME_VERSION (operand)))
    return true;
  gimple *definition = SSA_NAME_DEF_STMT (operand);
  if (gphi *phi = dyn_cast<gphi *> (definition))
    return is_known_in_each_round (self, phi);
  if (!is_gimple_assign (definition) || gimple_vuse (definition))
    return false;
  for (unsigned i = 1; i < gimple_num_ops (definition); i++)
    if (!is_known (self, gimple_op (definition, i)))
      return false;
  return true;
}

static bool
is_at_known_places (struct unrolling *self, gimple *statement)
{
  struct copy copy;
  if (!gimple_assign_single_p (statement) && !compares_pointers (statement)
      && !describe_copy (statement, &copy))
    return false;
  for (unsigned i = 0; i < gimple_num_ops (statement); i++)
    if (tree operand = gimple_op (statement, i))
      if ((refers_to (self->uses, operand)
           || points_into (self->uses, operand))
          && !is_known (self, operand))
        return false;
  return true;
}

static HOST_WIDE_INT
copies_of (class loop *loop, const vec<class loop *> &loops)
{
  HOST_WIDE_INT copies = 1;
  for (; loop && copies <= MAX_COPIES; loop = loop_outer (loop))
    if (loops.contains (loop))
      copies *= MAX (max_loop_iterations_int (loop), 1);
  return copies;
}

bool
fits_registers (const struct array_uses *uses, vec<class loop *> *loops)
{
  struct unrolling self = { uses, loops, {} };
  loop_optimizer_init (LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  calculate_dominance_info (CDI_DOMINATORS);
  scev_initialize ();
  bool fits = true;
  for (gimple *statement : uses->statements)
    fits = fits && is_at_known_places (&self, statement);
  for (class loop *loop : *loops)
    fits = fits && copies_of (loop, *loops) <= MAX_COPIES;
  free_numbers_of_iterations_estimates (cfun);
  scev_finalize ();
  loop_optimizer_finalize ();
  free_dominance_info (CDI_DOMINATORS);
  return fits
         && (loops->is_empty ()
             || size_of_type (TREE_TYPE (uses->array)) <= MAX_REGISTER_BYTES);
}

void
ask_for_unrolling (const vec<class loop *> &loops)
{
  for (class loop *loop : loops)
    {
      loop->unroll = MAX_ROUNDS + 1;
      cfun->has_unroll = true;
    }
}
