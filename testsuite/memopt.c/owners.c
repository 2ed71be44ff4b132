/* The collector sees what it saw: fields that nothing reads, volatile locals, and pointers in scalarized structs.  */
// flags: -foptimize-sibling-calls
#include "check.h"
#include "hostile.h"

/* gc.h gives GC_malloc an attribute by which GCC itself drops the stores that nothing reads.  */
void *allocate (size_t size) __asm__("GC_malloc");

struct view
{
  struct resource *owner;
  long *data;
  long uses;
};

static inline void
attach (struct view *view, long value)
{
  view->owner = open_resource (value);
  view->data = view->owner->data;
}

NOINLINE long
field_is_never_read (long value)
{
  struct view *view = allocate (sizeof *view); // remark: becomes a local
  attach (view, value);
  harass ();
  return *view->data;
}

NOINLINE static struct view *
view_new (long value)
{
  struct view *view = allocate (sizeof *view);
  attach (view, value);
  return view;
}

NOINLINE long
made_by_a_factory (long value)
{
  struct view *view = view_new (value); // remark: frame's region
  harass ();
  return *view->data;
}

NOINLINE long
kept_unless_it_escapes (struct resource *resource, long *data, long value)
{
  struct view *view = allocate (sizeof *view); // remark: until it escapes
  view->owner = resource;
  view->data = data;
  if (__builtin_expect (value == 7, 0))
    keep (view);
  harass ();
  return *view->data;
}

NOINLINE long
only_written (long value)
{
  struct view *view = allocate (sizeof *view); // remark: becomes a local
  struct resource *resource = open_resource (value);
  long *data = resource->data;
  view->owner = resource;
  harass ();
  value = *data;
  view->uses = 1;
  return value;
}

NOINLINE long
only_written_before_the_collection (long value)
{
  struct resource *resource = open_resource (value);
  struct view *view = allocate (sizeof *view); // remark: is deleted
  view->owner = resource;
  view->uses = 1;
  return opaque (value);
}

/* With no collection in its life, an object may go to registers.  */
// frame: never_collected 16
NOINLINE long
never_collected (long *data, long n)
{
  struct view *views = allocate (8 * sizeof *views); // remark: becomes a local
  views[0].data = data;
  if (n < 5)
    views[5].uses = n;
  return *views[0].data + views[5].uses;
}

NOINLINE static long *
open_into (void *volatile *pin, long value)
{
  struct resource *resource = open_resource (value);
  *pin = resource;
  return resource->data;
}

NOINLINE static long
read_later (const long *data)
{
  harass ();
  return *data;
}

NOINLINE long
large_block_in_a_volatile (long value)
{
  void **volatile pins = allocate (4096);
  return read_later (open_into (pins, value)) + 1;
}

NOINLINE long
small_block_in_a_volatile (long value)
{
  void **volatile pins = allocate (64); // remark: becomes a local
  long *data = open_into (pins, value);
  long *scratch = allocate (64); // remark: becomes a local
  scratch[opaque (0)] = 1;
  return read_later (data) + scratch[opaque (0)];
}

NOINLINE static long
fill (long *scratch)
{
  memset (scratch, 0, 8 * sizeof *scratch);
  snprintf ((char *)scratch, 8, "%ld", opaque (1));
  return scratch[opaque (3)];
}

NOINLINE long
volatile_member (long value)
{
  struct
  {
    void *volatile pin;
    long more[7];
  } pinned;
  long scratch[8];
  long *data = open_into (&pinned.pin, value); // remark: may be all that keeps an object
  return fill (scratch) + read_later (data);
}

/* Ending the life of SCRATCH would open a tail call, and take the frame from under PIN.  */
NOINLINE long
volatile_before_a_last_call (long value)
{
  long scratch[8];
  struct resource *volatile pin = open_resource (value);
  long *data = pin->data + fill (scratch); // remark: may be all that keeps an object
  return read_later (data);
}

/* Likewise for deleting the free.  */
NOINLINE long
volatile_before_a_free (long value)
{
  struct resource *volatile pin = open_resource (value);
  long *scratch = GC_MALLOC_ATOMIC (64); // remark: becomes a local
  value = read_later (pin->data + fill (scratch));
  GC_FREE (scratch);
  return value;
}

struct tagged
{
  unsigned char tag, flag;
  union
  {
    double number;
    struct resource *resource;
  } as;
};

NOINLINE void
push (struct tagged *top, long value)
{
  *top = (struct tagged){ 1, 0, { .resource = open_resource (value) } };
}

NOINLINE void
move_tagged (struct tagged *to, struct tagged *from)
{
  struct tagged moving = *from; // remark: is kept in registers
  memset (from, 0, sizeof *from);
  moving.flag = 1;
  harass ();
  *to = moving;
}

/* The pointer is in bytes that have no such type, and of which some are read.  */
NOINLINE long
move_bytes (struct tagged *to, struct tagged *from)
{
  union
  {
    unsigned char bytes[sizeof *from];
    uint16_t halves[sizeof *from / 2];
  } moving;
  const size_t at = offsetof (struct tagged, as);
  memcpy (moving.bytes + 1, (char *)from + 1, sizeof moving - 1); // remark: is kept in registers
  memset (from, 0, sizeof *from);
  harass ();
  memcpy ((char *)to + 1, moving.bytes + 1, sizeof moving - 1);
  return moving.halves[at / 2 + 1];
}

NOINLINE static long
value_in (const struct tagged *tagged)
{
  return *tagged->as.resource->data;
}

static void
check_pieces (void)
{
  static struct tagged first, second;
  push (&first, 8);
  scribble ();
  move_tagged (&second, &first);
  CHECK_EQUAL (value_in (&second), 8);
  scribble ();
  opaque (move_bytes (&first, &second));
  CHECK_EQUAL (value_in (&first), 8);
}

NOINLINE static long
pass_new_resource (long value)
{
  long rare = opaque (1);
  struct resource *resource = open_resource (value);
  return kept_unless_it_escapes (resource, resource->data, rare);
}

int
main (void)
{
  long seven = 7;
  be_hostile (1);
  CHECK_CALL (field_is_never_read (1), 1, 1, 0);
  CHECK_CALL (made_by_a_factory (2), 2, 1, 0);
  CHECK_CALL (pass_new_resource (3), 3, 1, 0);
  CHECK_CALL (only_written (4), 4, 1, 0);
  CHECK_CALL (only_written_before_the_collection (5), 5, 1, 0);
  CHECK_CALL (never_collected (&seven, opaque (1)), 8, 1, 0);
  CHECK_CALL (large_block_in_a_volatile (6), 7, 1, 1);
  CHECK_CALL (small_block_in_a_volatile (7), 8, 2, 0);
  CHECK_CALL (volatile_member (8), 8, 0, 0);
  CHECK_CALL (volatile_before_a_last_call (9), 9, 0, 0);
  CHECK_CALL (volatile_before_a_free (10), 10, 1, 0);
  check_pieces ();
}
