/* Appending to an array on the heap without a call.  */

#ifndef MEMOPT_LANGUAGES_D_APPENDS_H
#define MEMOPT_LANGUAGES_D_APPENDS_H

#include "models/request.h"

/* Rewrite those of REQUESTS, which lengthen arrays, that are in tight loops.
   Return how many there were.  */
int append_in_place (const vec<struct request> &requests);

#endif
