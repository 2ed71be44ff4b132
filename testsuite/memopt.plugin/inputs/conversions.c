/* A unit that registers its own conversion for a standard letter.  */
#include "check.h"

#include <printf.h>

long
show (printf_function convert, printf_arginfo_size_function describe)
{
  char *text = GC_MALLOC (8);
  register_printf_specifier ('s', convert, describe);
  return printf ("<%s>", text) + 1;
}
