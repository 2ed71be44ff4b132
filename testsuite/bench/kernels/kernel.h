/* Each kernel is written as people write programs.  With BY_HAND it is the
   same program with its objects put on the stack, or its copies avoided, by
   hand.  */

#ifndef KERNEL_H
#define KERNEL_H

#include <gc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Stands for a function that is too large to inline, or is used in many
   places.  */
#define APART __attribute__ ((noinline))

/* A number that the compiler cannot know.  */
static inline unsigned
next_random (unsigned *state)
{
  *state = *state * 1664525U + 1013904223U;
  __asm__ volatile("" : "+r"(*state));
  return *state >> 8;
}

#endif
