/* Runs the kernel of a benchmark for a GPU, and prints its result, its
 * seconds, and where it ran.  */

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define ITEMS 200000

static unsigned kernel (void);

static inline unsigned
scramble (unsigned number)
{
  return number * 2654435761U >> 7;
}

int
main (void)
{
  /* This also loads the device's code.  */
  int is_host = 1;
#pragma omp target map(from : is_host)
  is_host = omp_is_initial_device ();
  double start = omp_get_wtime ();
  unsigned result = kernel ();
  printf ("%u %f %s\n", result, omp_get_wtime () - start,
          is_host ? "host" : "device");
  return 0;
}
