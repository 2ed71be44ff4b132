/* heap/delete/ deletes the allocations that nothing reads.

   It needs no analysis, only the uses of the address.  It guarantees that a
   request that may fail still does, and that no block which keeps another
   alive is lost.  */

#ifndef MEMOPT_HEAP_DELETE_DEAD_H
#define MEMOPT_HEAP_DELETE_DEAD_H

/* Do that in the current function, and return whether it has changed.  A call
   that must stay for the sake of huge sizes is only dealt with at the
   LAST_CHANCE, since inlining may yet tell its size.  */
bool delete_dead_allocations (bool last_chance);

#endif
