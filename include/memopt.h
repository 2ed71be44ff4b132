/* What a C or C++ program can tell memopt about its functions.  Without the
   plugin each of these is empty.  Parameters count from 1, and "this" is the
   first of a member function.

   This file is in the public domain, so that any program may include it.  */

#ifndef MEMOPT_H
#define MEMOPT_H

#ifdef __has_attribute
#if __has_attribute(__memopt_no_heap__)
#define MEMOPT_ATTRIBUTE(attribute) __attribute__ ((attribute))
#endif
#endif
#ifndef MEMOPT_ATTRIBUTE
#define MEMOPT_ATTRIBUTE(attribute)
#endif

/* Like malloc, the function returns a new block or null, and a call of it may
   be left out.  The size is the parameter at one position, or the product of
   those at two.  The block is aligned to no more than 16 bytes.  Only a
   deallocator may look at what is outside it, such as a header.  */
#define MEMOPT_ALLOCATOR(...)                                                 \
  MEMOPT_ATTRIBUTE (__memopt_allocator__ (__VA_ARGS__))

/* Likewise, and the block starts as zeros.  */
#define MEMOPT_ZEROING_ALLOCATOR(...)                                         \
  MEMOPT_ATTRIBUTE (__memopt_zeroing_allocator__ (__VA_ARGS__))

/* The function frees the block at POSITION, and does nothing else.  */
#define MEMOPT_DEALLOCATOR(position)                                          \
  MEMOPT_ATTRIBUTE (__memopt_deallocator__ (position))

/* The function neither returns nor frees the pointers at these positions, and
   leaves them nowhere, not even in what they point to.  */
#define MEMOPT_NOESCAPE(...)                                                  \
  MEMOPT_ATTRIBUTE (__memopt_noescape__ (__VA_ARGS__))

/* memopt does not optimize the function.  */
#define MEMOPT_LEAVE_ALONE MEMOPT_ATTRIBUTE (__memopt_leave_alone__)

/* An optimized build fails if the function may still allocate from the
   heap.  */
#define MEMOPT_NO_HEAP MEMOPT_ATTRIBUTE (__memopt_no_heap__)

#endif
