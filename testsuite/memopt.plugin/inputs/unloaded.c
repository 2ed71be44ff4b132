/* A library that takes chunks, and the program that unloads it before a thread that has used it ends.  */

#include <stdlib.h>

#ifdef LIBRARY

static volatile long last_size = 20000;

__attribute__ ((noinline)) static long
measure (long size)
{
  void **list = NULL;
  for (long i = 0; i < size; i++)
    {
      void **node = malloc (sizeof *node);
      *node = list;
      list = node;
    }
  for (void **next; list; list = next, size--)
    {
      next = *list;
      free (list);
    }
  return size + 1;
}

/* This runs as late as the destructor of a C++ object does.  */
static void
say_goodbye (void)
{
  if (measure (last_size) != 1)
    abort ();
}

long
scratch (long size)
{
  atexit (say_goodbye);
  return measure (size);
}

#else

#include <dlfcn.h>
#include <pthread.h>

static long (*scratch) (long);
static pthread_barrier_t step;

static void *
work (void *result)
{
  *(long *)result = scratch (5000);
  pthread_barrier_wait (&step);
  pthread_barrier_wait (&step);
  return NULL;
}

int
main (void)
{
  long sum = 0;
  pthread_barrier_init (&step, NULL, 2);
  for (int i = 0; i < 3; i++)
    {
      void *library = dlopen ("./libscratch.so", RTLD_NOW);
      scratch = (long (*) (long))dlsym (library, "scratch");
      pthread_t thread;
      long result = 0;
      pthread_create (&thread, NULL, work, &result);
      sum += scratch (9000);
      pthread_barrier_wait (&step);
      dlclose (library);
      pthread_barrier_wait (&step);
      pthread_join (thread, NULL);
      sum += result;
    }
  return sum != 6;
}

#endif
