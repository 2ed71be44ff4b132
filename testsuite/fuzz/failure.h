/* How a run of a generated program ends early: by a longjmp in C, which
   failure.c has, and by an exception in C++, which failure-cxx.cc has.  */

#ifndef FAILURE_H
#define FAILURE_H

#include "prelude.h"

#ifdef __cplusplus
struct Failure
{
  word code;
};

extern "C"
{
#endif

  /* Mix in ENTRY (DEPTH), unless that calls give_up.  */
  void attempt (word (*entry) (long), long depth);
  void give_up (word code);

#ifdef __cplusplus
}
#endif

#endif
