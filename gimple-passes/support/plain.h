/* support/ holds the settings, the tables of reasons and transformations, and
   verdicts with their escape paths.

   It needs only the C library.  Like all parts in plain C11, it knows nothing
   of GCC, so that it can be tested on its own, under the sanitizers.  This
   file has what those parts share.  */

#ifndef MEMOPT_SUPPORT_PLAIN_H
#define MEMOPT_SUPPORT_PLAIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define BEGIN_PLAIN_C                                                         \
  extern "C"                                                                  \
  {
#define END_PLAIN_C }
#else
#define BEGIN_PLAIN_C
#define END_PLAIN_C
#endif

BEGIN_PLAIN_C

/* An index that refers to nothing.  */
#define NO_INDEX (-1)

#define COUNT_OF(array) ((int)(sizeof (array) / sizeof *(array)))

/* A growable array of TYPE.  All zeros is the empty array.  */
#define ARRAY(type)                                                           \
  struct                                                                      \
  {                                                                           \
    type *at;                                                                 \
    int count, capacity;                                                      \
  }

/* Append ITEM to ARRAY and yield its index.  Pointers into ARRAY go stale, and
   ITEM must not read through one.  */
#define ARRAY_PUSH(array, item)                                               \
  ((array).at = (__typeof__ ((array).at))array_make_room (                    \
       (array).at, (array).count, &(array).capacity, sizeof *(array).at),     \
   (array).at[(array).count] = (item), (array).count++)

/* Point ITEM at each element of ARRAY, which must not grow meanwhile.  */
#define FOR_EACH_IN(item, array)                                              \
  for (__typeof__ (&*(array).at) item = (array).at;                           \
       (array).count && (item) < (array).at + (array).count; (item)++)

/* Return ITEMS, moved if need be so that one more of SIZE bytes fits after the
   first COUNT.  */
void *array_make_room (void *items, int count, int *capacity, size_t size);

/* Return COUNT zeroed items of SIZE bytes.  Like GCC's own allocators, these
   end the process when memory runs out.  */
void *allocate_zeroed (size_t count, size_t size);

/* Return the LENGTH bytes at TEXT as a string of its own.  */
char *copy_text (const char *text, size_t length);

END_PLAIN_C

#endif
