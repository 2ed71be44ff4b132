/* Linked after count.c, to count over a whole test suite.  The counts of the
   programs under $COUNT_FOLDER go to the file $COUNT_LOG, and those of shells
   and other tools nowhere, so that no test sees them.  */

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *
destination (void)
{
  const char *folder = getenv ("COUNT_FOLDER");
  const char *log = getenv ("COUNT_LOG");
  char program[PATH_MAX] = "";
  if (folder && log
      && readlink ("/proc/self/exe", program, sizeof program - 1) > 0
      && strncmp (program, folder, strlen (folder)) == 0)
    return log;
  return "/dev/null";
}

/* Destructors run in reverse order of linking, so this precedes count.c's.  */
static __attribute__ ((destructor)) void
redirect (void)
{
  int log = open (destination (), O_WRONLY | O_APPEND);
  if (log >= 0)
    dup2 (log, STDERR_FILENO);
}
