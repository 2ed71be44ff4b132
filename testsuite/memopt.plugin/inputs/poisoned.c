/* The model for this program lies about "keep", so the object is used dead. */
#include "check.h"

int
main (void)
{
  unsigned char *p = GC_MALLOC (16);
  *p = 1;
  keep (p);
  printf ("%d", *(unsigned char *)kept ());
}
