/* models/ knows what library functions do: which model describes a call, what
   a request asks for, and what else there is to know of each runtime.

   It needs only a call or a declaration.  It guarantees that a request which
   it allows can be served from other memory with the same result.  It has no
   pass, and emits no code.  */

#ifndef MEMOPT_MODELS_MODELS_H
#define MEMOPT_MODELS_MODELS_H

#include "models/model.h"
#include "report/report.h"

/* registry.c: the models in force, by the linker's name for their function. */

/* Add the models in the file at PATH, or of the library of that name, which
   override earlier ones of the same name.  Report a mistake and return
   false.  */
bool add_model_file (const char *path);

/* The line of a model file that has the name of FUNCTION, or null.  */
const struct model *line_for (tree function);

/* The lines of the user's own files, and the one of them for NAME, or null. */
const vec<const struct model *> &users_models (void);
const struct model *users_line_named (const char *name);

/* Like line_for, but null at once if no line has an annotation.  */
const struct model *annotations_of (tree function);

/* attributes.c: what the attributes of memopt.h say of a function.  */

#define ALLOCATOR_ATTRIBUTE "memopt_allocator"
#define ZEROING_ATTRIBUTE "memopt_zeroing_allocator"
#define DEALLOCATOR_ATTRIBUTE "memopt_deallocator"
#define NOESCAPE_ATTRIBUTE "memopt_noescape"

/* The model that FUNCTION's attributes amount to, or null.  */
const struct model *model_by_attributes (tree function);

/* A bit for each parameter of FUNCTION that is said not to escape, by an
   attribute or in a model file.  */
unsigned unescaping_parameters (tree function);

/* matching.c: which model describes a call.  */

/* The model for calls of FUNCTION, or null.  */
const struct model *model_of_function (tree function);

/* The model for CALL, if it has one and its types fit.  */
const struct model *model_of_call (const gcall *call);

/* Whether MODEL, which may be null, is of a function that allocates or frees.
 */
bool manages_blocks (const struct model *model);

/* Whether FUNCTION is an allocator.  */
bool is_allocator (tree function);

/* Whether FUNCTION is an allocator that may have a collector behind it.  */
bool is_collected_allocator (tree function);

/* Whether MODEL, which may be null, lists all that its function may call: it
   frees, or it is part of a language's own runtime and allocates nothing.  */
bool lists_all_calls (const struct model *model);

/* The argument that plays ROLE in CALL, an allocation by MODEL, or null.  */
tree role_argument (const gcall *call, const struct model *model,
                    enum role role);

/* removable.c: where C and C++ let a call of malloc, new, free or delete be
   left out.  */

/* Whether CALL, of one of those functions, may be.  */
struct verdict may_leave_out (const gcall *call);

/* request.c: what one call of an allocator asks for.  */

/* What every allocator that memopt stands in for aligns its blocks to.  */
#define BLOCK_ALIGN 16

/* A block that may be resized is *sized*: it follows a header with its room,
   and with how much of it may not be zeros.  */
#define BLOCK_HEADER_BYTES BLOCK_ALIGN

/* A nonzero initial value, repeated every SIZE bytes: the scalar CONSTANT or
   the contents of VARIABLE.  If both are null, all is zero.  */
struct image
{
  HOST_WIDE_INT size;
  tree constant, variable;
};

struct request
{
  gcall *call;
  const struct model *model;

  bool has_known_type;
  /* Whether other storage can stand in for the block.  If not, the members
     below mean nothing.  */
  struct verdict verdict;
  /* The size is COUNT * FACTOR * UNIT.  FACTOR is usually null, and so is
     COUNT if the size depends on what is to be copied.  */
  tree count, factor;
  HOST_WIDE_INT unit;
  unsigned align;
  bool is_plain_data; /* Whether the collector does not scan it.  */
  /* Whether the block is an array of slices, each with a new block of its own.
     The other members then describe those *rows*.  */
  bool has_rows;
  bool has_plain_rows; /* Whether the collector scans only the slices.  */
  enum fill fill;
  struct image image; /* For FILL_INIT.  */
  int likely_parts;   /* A guess at the length of ROLE_PARTS, or 0.  */
};

enum content_kind
{
  CONTENT_DATA,  /* Bytes of which nothing is known.  */
  CONTENT_IMAGE, /* Those of the variable SOURCE.  */
  CONTENT_SLICE, /* The elements of the slice SOURCE.  */
  CONTENT_SLICES /* Those of each slice in the slice SOURCE.  */
};

/* Something that a new block holds, at any multiple of STRIDE.  */
struct content
{
  enum content_kind kind;
  tree source;
  HOST_WIDE_INT stride;
};

/* If CALL is one of an allocator, describe it and return true.  */
bool describe_request (gcall *call, struct request *request);

/* Add to CONTENTS what the block of REQUEST starts with, for the analysis.  */
void list_contents (const struct request *request,
                    vec<struct content> *contents);

/* Describe all the allocations of the current function.  */
void find_requests (vec<struct request> *requests);

/* The argument of REQUEST's call that plays ROLE, or null.  */
tree request_argument (const struct request *request, enum role role);

bool request_has (const struct request *request, enum allocator_flag flag);

/* No collector aligns to more than a page.  */
#define MAX_ALIGN 4096

/* The alignment that a type of SIZE bytes may have, and that an allocator's
   size classes may then happen to give it.  */

inline unsigned
alignment_by_size (HOST_WIDE_INT size)
{
  return MAX (MIN (least_bit_hwi (size), MAX_ALIGN), BLOCK_ALIGN);
}

/* The size in bytes, or -1 if it is not a constant.  A size too large to state
   comes out as HOST_WIDE_INT_MAX.  */
HOST_WIDE_INT constant_size (const struct request *request);

/* The largest size that REQUEST can ask for, by GCC's ranges; or -1.  */
HOST_WIDE_INT largest_request (const struct request *request);

/* Whether the block may be all that keeps some collected object alive.  */
bool may_be_an_owner (const struct request *request);

/* Whether the block has a spare byte that a program may have come to lean on.
   That happens with strings, not with zeroed records.  */
bool keeps_spare_byte (const struct request *request);

/* The bytes that a request for SIZE takes in a slot, and in a region; -1 if
   SIZE is negative or no other storage can serve it.  */
HOST_WIDE_INT room_in_slot (const struct request *request, HOST_WIDE_INT size);
HOST_WIDE_INT room_in_region (const struct request *request,
                              HOST_WIDE_INT size);

struct subject request_subject (const struct request *request);

/* The slices of the models: a length, and then a pointer.  */

#define SLICE_BYTES (2 * WORD_BYTES)

/* The two fields of SLICE, as references.  */

inline tree
slice_length (tree slice)
{
  return part_of (size_type_node, slice, 0);
}

inline tree
slice_pointer (tree slice)
{
  return part_of (ptr_type_node, slice, WORD_BYTES);
}

/* traits.c: what the symbols of the unit or, under -flto, of the whole program
   say of the runtime that the code will meet.  */

enum trait
{
  /* It defines malloc, free, new or delete.  They all come down to malloc, so
     one of its own rules them all out.  */
  TRAIT_OWN_ALLOCATOR,
  /* It registers conversions with printf.  */
  TRAIT_PRINTF_HANDLERS,
  /* It uses continuations, which copy the stack and put it back.  */
  TRAIT_CONTINUATIONS,
  /* It uses a collector that may stand behind malloc and new.  */
  TRAIT_COLLECTED_MALLOC,
  /* Some of it is D, with a runtime library that is not the compiler's.  */
  TRAIT_OWN_DRUNTIME,
  /* It makes pointers of integers, as interpreters do with their values.  */
  TRAIT_TAGGED_WORDS,
  /* It may be a shared library.  */
  TRAIT_LIBRARY
};

/* This may only be asked once the call graph is built.  */
bool program_has (enum trait trait);

/* At link time, let the partitions know the traits of the program.  */
void share_traits (void);

/* runtimes.c: what a model cannot say of a language or its library.  */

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

/* What the compiler of a device knows.  This is null on the host.  */
extern const struct device_rules
{
  bool (*has_atomics_in_frames) (void);
  unsigned (*lanes_at) (gimple *statement);
} * device_rules;

bool language_has (enum language_rule rule);

/* The set of "enum lanes" for STATEMENT and all that it calls, or for
   FUNCTION.  */
unsigned lanes_at (gimple *statement);
unsigned lanes_in (tree function);

/* Whether only the runtime calls FUNCTION, and only once.  */
bool is_entry_point (tree function);

/* Whether VARIABLE is a virtual table or describes a type.  */
bool is_type_table (tree variable);

/* libstdcxx.c: the insides of libstdc++'s classes.  */

#define SINGLE_BUCKET "_M_single_bucket"
#define WRAPPED_BUCKET STORAGE_PREFIX "bucket"

/* Whether REFERENCE is to the member NAME of a class of the library.  */
bool is_library_member (tree reference, const char *name);

/* If REFERENCE is a member that no pointer into it ever leaves, its size;
   otherwise 0.  */
HOST_WIDE_INT closed_span (tree reference);

/* If REFERENCE is one of two pointers in a union, of which neither is ever
   read for the other: 1 or 2.  Otherwise 0.  */
int union_side (tree reference);

/* allocator-pointers.c: calls of malloc and its kin through pointers.  */

/* Whether FUNCTION is one of those.  */
bool is_hookable (tree function);

/* The statement that loads the target of CALL, or null.  */
const gimple *load_of_target (const gcall *call);

/* Whether CALL is made only if its target is none of them.  */
bool is_other_than_allocator (const gcall *call);

/* Whether it is made only if a table of hooks has been changed.  */
bool depends_on_table (const gcall *call);

/* The number of that table, if the unit or partition has just one; else 0.  */
int only_hook_table (void);

/* chunk-kinds.c: which chunks a block may be in.

   A chunk stands in for the blocks of one allocator, and comes from that
   allocator, in the place of one of its calls.  It is scanned only if they
   were.  */

/* For a collector, the number after its own is that of its scanned chunks.  */
enum chunk_kind
{
  NO_CHUNKS = 0,
  MALLOC_CHUNKS = 1,
  NEW_CHUNKS = 3,
  D_CHUNKS = 5,
  BOEHM_CHUNKS = 7
};

/* The kind of chunk that the block of REQUEST may be in, or NO_CHUNKS.  */
int chunk_kind_for (const struct request *request);

/* The kind from the same allocator as KIND that is scanned or not, if there is
   one.  */
int kind_of_same_source (int kind, bool is_scanned);

bool is_scanned_kind (int kind);

/* Whether the program frees the blocks in chunks of KIND, so that those can
   count them.  */
bool is_counted_kind (int kind);

/* The name of the allocator of KIND, in symbols and dumps.  */
const char *source_name (int kind);

/* The linker's name for the plain "operator new".  */
const char *plain_new (void);

#endif
