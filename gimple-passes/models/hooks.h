/* runtime/ knows the allocators and the libraries around them: which model
   describes a call, what a request asks for, and how to do the allocator's
   work on other memory.

   It needs only the call and its model.  It guarantees that a request which it
   allows can be served from any space (space.h) with the same result.  The
   other folders never ask which runtime they deal with.  What a model cannot
   say of one is in the table of hooks below, so a runtime is added here
   alone: a model file, a file that fills in its hooks, and a line in
   runtimes.c.  */

#ifndef MEMOPT_MODELS_HOOKS_H
#define MEMOPT_MODELS_HOOKS_H

#include "ir/emitter.h"
#include "models/model.h"
#include "support/verdicts.h"

struct content;
struct extent;
struct request;
struct space;

/* What a language, or a device, asks of all its code.  */
enum language_rule
{
  /* Programs count on a local that GCC keeps in memory to keep objects alive
     up to the end of its scope.  */
  RULE_ROOTS_IN_MEMORY,
  /* A caller may pass a field or a global as the slot for a result.  */
  RULE_SHARED_RESULT_SLOTS,
  /* A throw may allocate from the collector.  */
  RULE_COLLECTED_EXCEPTIONS,
  /* Padding is zero, and is compared and hashed with the rest.  */
  RULE_DEFINED_PADDING,
  /* An atomic operation may not work on the stack.  */
  RULE_NO_ATOMICS_IN_FRAMES
};

/* On a device, the lanes of one thread may run code side by side.  */
enum lanes
{
  LANES_SHARE_FRAME
  = 1, /* Code runs in lanes that have one frame, or starts them.  */
  LANES_COPY_FRAME = 2, /* It starts or ends lanes that each have a copy.  */
  LANES_CALL_IT = 4 /* Each lane may call the function, on a tiny stack.  */
};

/* Any hook may be null.  */
struct runtime
{
  /* If the unit has code in the runtime's language, a bit for each of its
     rules, and otherwise 0.  */
  unsigned (*rules) (void);
  /* Whether the unit is one that MODEL applies to.  */
  bool (*is_in_scope) (const struct model *model);
  /* A bit for each trait (traits.h) that the public function NODE shows.  */
  unsigned (*traits_shown_by) (const cgraph_node *node);
  /* The function that allocates scanned blocks for the unit, or null.  */
  const char *(*collected_allocator) (void);

  /* This comes when a front end of C or C++ has parsed FUNCTION.  */
  void (*parsed) (tree function);

  /* These edit the current function: as it was written; before GCC may inline
   it; just before GCC's early optimizations; and once its blocks have been
   moved, when its frame may still gain ROOM bytes.  */
  void (*prepare) (void);
  void (*guide_inlining) (void);
  void (*expose) (void);
  void (*finish) (HOST_WIDE_INT room);

  /* Add to REQUEST what the roles that this runtime knows say.  To have the
     next five hooks called for it, make this the request's runtime.  */
  struct verdict (*describe) (struct request *request);
  /* Add to CONTENTS what the new block holds, for the analysis.  */
  void (*add_facts) (const struct request *request,
                     vec<struct content> *contents);
  /* Return the number of elements, for a request with no COUNT.  */
  tree (*emit_count) (struct detour *detour, const struct request *request);
  /* Fill BLOCK, for such a request or one with FILL_INIT.  */
  void (*emit_init) (struct detour *detour, const struct request *request,
                     tree block, struct extent extent);
  /* Make a request that has rows try SPACE first.  */
  void (*construct_rows) (const struct request *request,
                          const struct space *space);
  /* Likewise for one that lengthens an array.  If ADOPT, the array may move
     there from wherever it is; otherwise only if it is null.  If its slice
     keeps a capacity, that is RESERVED, and SPACE may be null.  */
  void (*grow) (const struct request *request, const struct space *space,
                bool adopt, const struct reservation *reserved);

  /* This comes before GCC's early inlining, and before its later one.  */
  void (*before_inlining) (void);

  /* The set of "enum lanes" for STATEMENT and all that it calls.  */
  unsigned (*lanes_at) (gimple *statement);

  /* Whether every unit's copy of the weak FUNCTION is from the same source. */
  bool (*has_one_definition) (tree function);
  /* Whether the library's function NAME, which is no allocator, makes blocks.
   */
  bool (*allocates_unseen) (const char *name);
  /* Whether the library's FUNCTION makes no more than a few, and runs no code
     of the program.  */
  bool (*allocates_few) (tree function);
  /* Whether only the runtime calls FUNCTION, and only once.  */
  bool (*is_entry_point) (tree function);
  /* Whether the library's FUNCTION runs an object's destructor.  */
  bool (*runs_destructor) (tree function);

  /* If REFERENCE is a member that no pointer into it ever leaves, its size;
     otherwise 0.  */
  HOST_WIDE_INT (*closed_span) (tree reference);

  /* If REFERENCE is one of two pointers in a union, of which neither is ever
     read for the other: 1 or 2.  Otherwise 0.  */
  int (*union_side) (tree reference);

  /* Whether VARIABLE is a virtual table or describes a type.  */
  bool (*is_type_table) (tree variable);
  /* The offset from which such a table never changes, and is the same in every
     copy; or -1.  */
  HOST_WIDE_INT (*constant_from) (tree variable);
  /* At link time, let all partitions read what requests need of VARIABLE.  */
  void (*share_table) (tree variable);
  /* Given the address INFO of a type's description: whether a cast to it keeps
     the address, and whether no code of the program compares its values.  */
  bool (*casts_in_place) (tree info);
  bool (*is_plain_type) (tree info);
};

/* Return a new runtime, with no hooks yet.  */
struct runtime *add_runtime (void);

const vec<struct runtime *> &all_runtimes (void);

/* Set RUNTIME to each that has HOOK.  */
#define FOR_EACH_RUNTIME(each, hook)                                          \
  for (const struct runtime *each : all_runtimes ())                          \
    if ((each)->hook)

/* These ask all runtimes by the hook of the same name.  */
bool language_has (enum language_rule rule);
unsigned lanes_at (gimple *statement);
bool has_one_definition (tree node);
bool allocates_few (tree node);
bool is_entry_point (tree node);
bool runs_destructor (tree node);
HOST_WIDE_INT closed_span (tree reference);
int union_side (tree reference);
bool is_type_table (tree node);
HOST_WIDE_INT constant_from (tree variable);
bool casts_in_place (tree node);
bool is_plain_type (tree node);

/* The set of "enum lanes" for FUNCTION.  */
unsigned lanes_in (tree function);

#endif
