#include "check.h"

#include <printf.h>

static int
convert (FILE *stream, const struct printf_info *info, const void *const *arguments)
{
  (void)stream, (void)info;
  keep (*(void *const *)arguments[0]);
  return 0;
}

static int
describe (const struct printf_info *info, size_t room, int *types, int *sizes)
{
  (void)info, (void)sizes;
  if (room > 0)
    *types = PA_POINTER;
  return 1;
}

void
register_keeping_conversion (void)
{
  register_printf_specifier ('W', convert, describe);
}
