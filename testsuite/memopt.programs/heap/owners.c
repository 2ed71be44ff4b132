/* The collector sees what it saw: fields that nothing reads, volatile locals, and pointers in scalarized structs.  */
// flags: -foptimize-sibling-calls
// plain: @DIR@/owners.part.c
#include "check.h"
#include "hostile.h"

#include <alloca.h>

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
only_written_with_a_number (long value)
{
  struct view *view = allocate (sizeof *view); // remark: is deleted
  view->uses = value;
  return opaque (value);
}

/* With no pointer in it and no collection in its life, an object may go to registers.  */
// frame: never_collected 16
NOINLINE long
never_collected (const long *data, long n)
{
  struct view *views = allocate (8 * sizeof *views); // remark: becomes a local
  views[0].uses = *data;
  if (n < 5)
    views[5].uses = n;
  return views[0].uses + views[5].uses;
}

/* Only the later store keeps the resource through the collection.  */
NOINLINE long
stored_afterwards (long value)
{
  struct resource *resource = open_resource (value);
  const long *data = resource->data;
  harass ();
  value = *data;
  struct view *view = allocate (sizeof *view); // remark: becomes a local
  view->owner = resource;
  view->uses = value;
  return view->uses;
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

static long *latest;

NOINLINE static struct view *
next_view (long value, long *sum)
{
  struct view *view = allocate (sizeof *view);
  harass ();
  *sum += latest ? *latest : 0;
  attach (view, value);
  latest = view->data;
  return view;
}

/* The last view is still held while the next is made.  */
NOINLINE long
held_during_its_own_site (long rounds)
{
  long sum = 0;
  struct view *volatile held = NULL;
  for (long i = 1; i <= rounds; i++)
    held = next_view (i, &sum); // remark: may die while much is allocated
  return sum + !held;
}

NOINLINE long
volatile_in_an_alloca (long value)
{
  struct resource *volatile *pins = alloca (64); // remark: may be all that keeps an object
  struct resource *resource = open_resource (value);
  pins[0] = resource;
  return read_later (resource->data);
}

NOINLINE long
written_as_if_volatile (long value)
{
  void *pins[8];
  long scratch[8];
  struct resource *resource = open_resource (value);
  *(void *volatile *)pins = resource;
  long *data = resource->data;
  return fill (scratch) + read_later (data);
}

/* An unseen function may allocate for its own use, and still be pure.  */
long looks_pure (void) __attribute__ ((pure));

NOINLINE long
across_a_pure_call (struct resource **from)
{
  struct view *view = allocate (sizeof *view); // remark: becomes a local
  view->owner = *from;
  view->data = view->owner->data;
  *from = NULL;
  long zero = looks_pure ();
  return view[zero].data[0];
}

struct bundle
{
  struct resource *resources[12];
};
struct __attribute__ ((packed)) message
{
  char kind;
  struct bundle bundle;
};

__attribute__ ((noipa)) long
unpack (const struct message *message)
{
  return *message->bundle.resources[0]->data;
}

NOINLINE long
copied_to_a_packed_struct (long count)
{
  struct bundle bundle;
  for (long i = 0; i < count; i++)
    bundle.resources[i] = open_resource (i + 1);
  struct message message;
  message.bundle = bundle; // remark: may be less aligned
  message.kind = 1;
  return unpack (&message);
}

struct tagged
{
  unsigned char tag, flag;
  union
  {
    double number;
    struct resource *resource;
  } as;
  long spare;
};

NOINLINE void
push (struct tagged *top, long value)
{
  *top = (struct tagged){ 1, 0, { .resource = open_resource (value) }, 0 };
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

__attribute__ ((noipa)) long
put_together (uint32_t first, uint32_t second)
{
  const uint32_t halves[] = { first, second };
  struct resource *resource;
  memcpy (&resource, halves, sizeof (struct resource *));
  return *resource->data;
}

/* The pointer is copied in, and only read in halves.  */
NOINLINE long
read_halves (struct tagged *from)
{
  uint32_t words[sizeof *from / 4 + 2] = { 0 };
  const size_t at = offsetof (struct tagged, as) / 4;
  memcpy (words, from, sizeof *from + 4); // remark: is kept in registers
  memset (from, 0, sizeof *from);
  harass ();
  return put_together (words[at], words[at + 1]);
}

NOINLINE static long
value_in (const struct tagged *tagged)
{
  return *tagged->as.resource->data;
}

static void
check_pieces (void)
{
  static struct tagged values[2];
  struct tagged *first = values, *second = values + 1;
  push (first, 8);
  scribble ();
  move_tagged (second, first);
  CHECK_EQUAL (value_in (second), 8);
  scribble ();
  opaque (move_bytes (first, second));
  CHECK_EQUAL (value_in (first), 8);
  scribble ();
  CHECK_EQUAL (read_halves (first), 8);
}

static struct resource *pending;

NOINLINE static void
open_pending (long value)
{
  pending = open_resource (value);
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
  CHECK_CALL (only_written_with_a_number (5), 5, 1, 0);
  CHECK_CALL (never_collected (&seven, opaque (1)), 8, 1, 0);
  CHECK_CALL (stored_afterwards (14), 14, 1, 0);
  CHECK_CALL (large_block_in_a_volatile (6), 7, 1, 1);
  CHECK_CALL (small_block_in_a_volatile (7), 8, 2, 0);
  CHECK_CALL (volatile_member (8), 8, 0, 0);
  CHECK_CALL (volatile_before_a_last_call (9), 9, 0, 0);
  CHECK_CALL (volatile_before_a_free (10), 10, 1, 0);
  CHECK_CALL (held_during_its_own_site (opaque (5)), 10, 5, 5);
  CHECK_CALL (volatile_in_an_alloca (11), 11, 0, 0);
  CHECK_CALL (written_as_if_volatile (12), 12, 0, 0);
  open_pending (13);
  CHECK_CALL (across_a_pure_call (&pending), 13, 1, 0);
  CHECK_CALL (copied_to_a_packed_struct (opaque (12)), 1, 0, 0);
  check_pieces ();
}
