/* The other side of hostile.h.  */

#include "hostile.h"

#include <errno.h>
#include <gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <string.h>

#if __has_attribute(zero_call_used_regs)
#define WIPES_REGISTERS __attribute__ ((zero_call_used_regs ("all-gpr")))
#else
#define WIPES_REGISTERS
#endif

enum
{
  JUNK = 0x5A,
  WIPED_BYTES = 8192,
  MOST_WATCHED = 1024 /* Further blocks are not overwritten.  */
};

static int is_hostile, is_collecting, is_locked, is_violated;

static struct
{
  GC_hidden_pointer address;
  size_t size;
} watched[MOST_WATCHED];
static size_t watched_count;

/* GC_memalign may return the middle of a block.  */
void *
watch_block (void *block)
{
  if (is_hostile && block && watched_count < MOST_WATCHED)
    {
      watched[watched_count].address = GC_HIDE_POINTER (GC_base (block));
      watched[watched_count++].size = GC_size (block);
    }
  return block;
}

void *
forget_block (void *block)
{
  for (size_t i = watched_count; i--;)
    if (watched[i].address == GC_HIDE_POINTER (GC_base (block)))
      watched[i] = watched[--watched_count];
  return block;
}

void
spoil_block (void *block, size_t size)
{
  if (is_hostile && block)
    memset (block, JUNK, size);
}

/* At this event, all that finalizers can reach is marked, and no dead block is
   on a free list yet.  */
static void
spoil_the_dead (GC_EventType event)
{
  if (event != GC_EVENT_RECLAIM_END)
    return;
  for (size_t i = watched_count; i--;)
    {
      void *block = GC_REVEAL_POINTER (watched[i].address);
      if (GC_base (block) && GC_is_marked (block))
        continue;
      spoil_block (block, watched[i].size);
      watched[i] = watched[--watched_count];
    }
}

void
be_hostile (int hostile)
{
  GC_init ();
  GC_set_on_collection_event (hostile ? spoil_the_dead : NULL);
  watched_count = 0;
  is_hostile = hostile;
}

static __attribute__ ((noinline)) WIPES_REGISTERS void
wipe (void)
{
  char junk[WIPED_BYTES];
  memset (junk, JUNK, sizeof junk);
  __asm__ volatile("" : : "r"(junk) : "memory");
}

void
harass (void)
{
  if (!is_hostile || is_collecting || is_locked)
    return;
  int error = errno;
  is_collecting = 1;
  wipe ();
  GC_gcollect ();
  wipe ();
  is_collecting = 0;
  errno = error;
}

void
enter_allocator (void)
{
  if (is_locked)
    is_violated = 1;
  harass ();
}

void *
leave_allocator (void *result)
{
  if (is_hostile)
    errno = ENOMEM;
  return result;
}

static void
close_resource (void *block, void *unused)
{
  (void)unused;
  if (is_locked)
    is_violated = 1;
  *((struct resource *)block)->data = SPOILED;
}

/* This is an opaque call, and its blocks do not count as allocations.  */
struct resource *
open_resource (long value)
{
  harass ();
  struct resource *resource
      = GC_generic_malloc (sizeof *resource, GC_I_NORMAL);
  resource->data = GC_generic_malloc (sizeof (long), GC_I_PTRFREE);
  *resource->data = value;
  GC_register_finalizer (resource, close_resource, NULL, NULL, NULL);
  return resource;
}

void
link_weakly (struct weak_link *link, const void *block)
{
  GC_unregister_disappearing_link ((void **)&link->target);
  link->target = GC_HIDE_POINTER (block);
  GC_general_register_disappearing_link ((void **)&link->target, block);
}

int
fail_with (int code)
{
  errno = code;
  return -1;
}

void
take_lock (void)
{
  is_locked = 1;
  is_violated = 0;
}

int
drop_lock (void)
{
  is_locked = 0;
  return is_violated;
}
