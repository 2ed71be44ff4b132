/* escape/query/ answers questions about a solved function: the verdict on an
   object, where it is live, and what it holds.

   It guarantees that each answer errs on the safe side.  It changes neither
   GIMPLE nor a graph, and is the only way to a graph from outside escape/.  */

#ifndef MEMOPT_ESCAPE_QUERY_QUERY_H
#define MEMOPT_ESCAPE_QUERY_QUERY_H

#include "escape/translate/translate.h"

/* objects.c: verdicts on objects, and what the values of a function may point
   to.

   An object is named by its index in the outline of SYMBOL, and a set of them
   is a bitmap.  All of these need SYMBOL to have its graph.  */

/* VERDICT_LOCAL, or else why the object at INDEX cannot be in the frame.  */
struct verdict verdict_on (const struct symbol *symbol, int index);

/* Whether the analysis can tell all uses of VARIABLE.  */
struct verdict verdict_on_variable (const struct symbol *symbol,
                                    struct local_variable variable);

/* The fresh object whose address VALUE was defined as.  */
int object_made_as (const struct symbol *symbol, int value);

/* Whether the graph has met a limit, and so says nothing.  */
bool has_given_up (const struct symbol *symbol);

/* The set of "enum mark" that OBJECT has.  */
unsigned marks_of (const struct symbol *symbol, int object);

/* Whether OBJECT may be the array of one of the function's growths.  */
bool may_be_grown (const struct symbol *symbol, int object);

/* Add to POINTS those that may write OBJECT through a pointer, in a program
   that is FOR_LOCALS.  */
void find_indirect_writes (const struct program *program,
                           const struct symbol *symbol, int object,
                           vec<int> *points);

/* The object for the rows of the site at POINT, or NO_INDEX if it has none. */
int rows_at (const struct symbol *symbol, int point);

/* The value of the SSA name POINTER.  VALUE_UNKNOWN stands for any other
   operand, and for null.  */
int value_of_pointer (const struct symbol *symbol, tree pointer);

bool may_point_to (const struct symbol *symbol, int value, int object);
bool may_point_into (const struct symbol *symbol, int value,
                     const_bitmap objects);

/* Whether VALUE can point to OBJECT and to nothing else.  */
bool points_only_to (const struct symbol *symbol, int value, int object);

/* Add to OBJECTS all that VALUE may point to.  */
void find_targets (const struct symbol *symbol, int value, vec<int> *objects);

/* Whether CALL passes its callee one of OBJECTS.  */
bool passes_one_of (const struct program *program, const struct symbol *symbol,
                    const struct resolved_call *call, const_bitmap objects);

/* Whether nothing is left of the argument at INDEX of CALL, a statement of
   SYMBOL, once that has returned.  */
bool forgets_argument (const struct program *program,
                       const struct symbol *symbol, const gcall *call,
                       int index);

/* contents.c: what the objects of SYMBOL's graph may hold.  */

/* Whether OBJECT may hold the address of anything but a constant.  */
bool may_hold_pointer (const struct symbol *symbol, int object);

/* Add to CONTENTS the objects whose addresses OBJECT may hold, constants
   aside. Return false if it may also hold one that is not known.  */
bool find_contents (const struct symbol *symbol, int object,
                    vec<int> *contents);

/* Whether a variable, or a block from alloca, may lead to one of OBJECTS.  */
bool is_reached_from_variable (const struct symbol *symbol,
                               const vec<int> &objects);

/* Add to REACHED all that OBJECTS lead to.  */
void find_reached (const struct symbol *symbol, const_bitmap objects,
                   bitmap reached);

/* Add to STORED what may be stored in one of OBJECTS as a pointer.  */
void find_stored_pointers (const struct symbol *symbol,
                           const vec<int> &objects, bitmap stored);

/* A store that puts the address of HELD in CONTAINER.  Each is surely the
   latest that its site has made, or else is NO_INDEX.  */
struct inner_store
{
  int held, container;
};

/* Add to STORES those that may put one of OBJECTS in another.  A difference of
   two may lead from one to the other, and counts.  SYMBOL is the current
   function.  */
void find_inner_stores (const struct symbol *symbol, const_bitmap objects,
                        vec<struct inner_store> *stores);

/* liveness.c: when objects are in use.

   An object is live at a point if an SSA name or a local variable that leads
   to it may yet be read.  That is the whole truth only for objects that die in
   the function, since nothing else can lead to those.  */

struct cell;
struct liveness;

/* Prepare for questions about SYMBOL, which is the current function.  */
struct liveness *liveness_new (const struct symbol *symbol,
                               const struct points *points);
void liveness_free (struct liveness *self);

/* The entry for DECL in the function's table of mentions.  */
const struct local *mentions_of (const struct liveness *self, tree decl);

/* Return the points at which any of OBJECTS is live, other than through the
   cell SKIPPED.  */
sbitmap live_points (const struct liveness *self, const vec<int> &objects,
                     const struct cell *skipped = NULL);

/* Return the points from which one of NEEDS can be reached while a variable
   that passes TEST still leads to one of OBJECTS.  */
sbitmap points_held (const struct liveness *self, const vec<int> &objects,
                     bool (*test) (tree variable), const vec<int> &needs);

/* The index of DECL among the translation's variables, or NO_INDEX.  */
int variable_index (struct liveness *self, tree decl);

/* Return the points at which the variable at INDEX is named, holds something
   that may be read, or can be reached through a live pointer.  */
sbitmap points_in_use (const struct liveness *self, int index);

/* Add to LIVE the points at which the SSA name NAME is live.  */
void add_name (const struct points *points, tree name, sbitmap live);

/* Add to POINTERS the names and the words of variables that are live at POINT
   and may point to OBJECTS.  Return false if those objects can also be reached
   there in another way, besides through one another.  */
bool find_live_pointers (const struct liveness *self, const vec<int> &objects,
                         int point, vec<tree> *pointers);

/* confinement.c: the one test for private memory.  */

/* IS_PRIVATE says, given DATA, whether a variable of the frame or all that an
   SSA name points to counts as private.  */
struct privacy
{
  bool (*is_private) (tree base, const void *data);
  const void *data;
};

/* Whether STATEMENT touches nothing but such memory and constants, in its
   callees too, and does not synchronize.  */
bool touches_only_private_memory (gimple *statement, struct privacy test);

/* Whether the current function, whose graph SYMBOL has, touches no memory but
   its own and what its arguments point at.  GCC works that out too, but
   forgets it once it has optimized its loops.  The second takes a null SYMBOL,
   and then goes by the statements alone.  */
bool is_confined (const struct symbol *symbol);
bool may_be_confined (const struct symbol *symbol);

/* Whether CALL is of a function that is noted to be such.  */
bool is_confined_call (const gcall *call);

/* uniqueness.c: which arrays can grow without anyone's noticing how.  */

/* The array OBJECT is to have MARKS in the place of MARK_GROWN.  REASON, if
   any, says why it must stay on the heap.  */
struct array_verdict
{
  int object;
  unsigned marks;
  enum reason reason;
};

/* Complete the list of SYMBOL's growths, and add to VERDICTS what each means
   for its arrays.  One that is only ever grown through the one slice that
   refers to it gets no mark, or MARK_APPENDED if that slice is the caller's.
 */
void check_growths (const struct program *program, struct symbol *symbol,
                    vec<struct array_verdict> *verdicts);

/* Whether nothing can tell if the array of GROWTH moves, wherever it is.  */
bool may_move_array (const struct symbol *symbol, struct growth growth);

/* reserves.c: which arrays can be given the capacity that the program
   reserves.  */

/* Number the growths of SYMBOL, the current function, whose slice keeps a
   capacity.  By VERDICTS, any other array that is reserved stays on the heap.
 */
void check_reserves (const struct symbol *symbol, const struct points *points,
                     vec<struct array_verdict> *verdicts);

/* sure-escapes.c: telling an address that surely outlasts a call from one that
   only may.  */

/* The statements of a solved PROGRAM that write memory.  */
struct writers *writers_new (const struct program *program);
void writers_free (struct writers *writers);

/* These refuse if an address surely ends in a global or with the caller: each
   store on its way can come to its function's return with nothing that could
   undo it.  One is for the pointer at POSITION among the parameters of SYMBOL,
   and the other for a VARIABLE whose address is never compared.  */
struct verdict check_parameter (struct writers *writers,
                                const struct symbol *symbol, int position);
struct verdict check_variable (struct writers *writers,
                               const struct symbol *symbol,
                               struct local_variable variable);

/* dump.c: the analysis of a function, in the dump of the current pass.  */

/* Print what SYMBOL has of facts, a graph and a summary.  */
void dump_analysis (const struct program *program,
                    const struct symbol *symbol);

/* Print what the ID of a fresh object names.  */
void dump_site (const struct program *program, int id);

#endif
