/* A collector that does the worst that it may, for tests with one thread.

   While it is on, it collects at each call of an allocator, and of opaque,
   keep and kept.  It first wipes the dead stack and the scratch registers, and
   then overwrites the blocks that have died.  Each call of an allocator, a
   free included, changes errno.  malloc and new take part given
   count-manual.c.

   A stale word may keep any block alive, and any allocation may be left out.
   So check that nothing has happened too early, never that it has by now.  */

#ifndef HOSTILE_H
#define HOSTILE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
{
#endif

  void be_hostile (int hostile);

  /* What an opaque call does: collect, if hostile and not under the lock.  It
     leaves errno alone.  */
  void harass (void);

  /* The finalizer of a resource sets *DATA to SPOILED.  A pointer to the data
     does not keep the resource alive.  */
  enum
  {
    SPOILED = -1
  };
  struct resource
  {
    long *data;
  };
  struct resource *open_resource (long value);

  /* TARGET is zero once the block has died.  A link must be static.  */
  struct weak_link
  {
    uintptr_t target;
  };
  void link_weakly (struct weak_link *link, const void *block);

  /* Set errno to CODE, which no allocator does unless it is ENOMEM, and return
     -1.  */
  int fail_with (int code);

  /* A lock that allocators and finalizers need.  drop_lock returns whether one
     of them has run under it, and so would have hung.  */
  void take_lock (void);
  int drop_lock (void);

  /* For the wrappers of allocators.  Each calls enter_allocator and
     returns through leave_allocator.  They report the collector's new blocks
     to watch_block, and those that it is about to free to forget_block;
     both return the block.  */
  void enter_allocator (void);
  void *leave_allocator (void *result);
  void *watch_block (void *block);
  void *forget_block (void *block);

  /* If hostile, overwrite a block that is about to be freed.  */
  void spoil_block (void *block, size_t size);

#ifdef __cplusplus
}
#endif

#endif
