/* Making a twin.  The two processes share their open files, so they never run
   at the same time.  */

#include "ir/ir.h"

#include "context.h"
#include "output.h"
#include "timevar.h"

/* GCC opens fewer files than this after that for the assembly.  */
#define MAX_LATER_FILES 64

static bool is_a_twin;

bool
is_twin (void)
{
  return is_a_twin;
}

/* Send all output but the diagnostics to nowhere.  */

static void
close_outputs (void)
{
  int nowhere = open (HOST_BIT_BUCKET, O_RDWR);
  int assembly = asm_out_file ? fileno (asm_out_file) : STDOUT_FILENO;
  for (int file = 0; file < assembly + MAX_LATER_FILES; file++)
    {
      int flags = fcntl (file, F_GETFL);
      if ((file != STDERR_FILENO || file == assembly) && flags >= 0
          && (flags & O_ACCMODE) != O_RDONLY)
        dup2 (nowhere, file);
    }
}

/* Dumps, remarks and statistics open their files by name.  */

static void
stop_dumps (void)
{
  dump_file_info *dump;
  if (dump_enabled_p ())
    g->get_dumps ()->dump_finish (current_pass->static_pass_number);
  for (int i = TDI_none + 1; (dump = g->get_dumps ()->get_dump_file_info (i));
       i++)
    dump->pstate = dump->alt_state = 0;
  flag_dump_final_insns = NULL;
  flag_checking = 0;
  quiet_flag = true;
  g_timer = NULL;
}

static void
become_twin (void)
{
  is_a_twin = true;
  close_outputs ();
  stop_dumps ();
  for (int i = 0; i < TRANSFORM_DANGLING; i++)
    settings.disabled[i] = true;
  settings.counting = false;
}

bool
fork_twin (int *status)
{
  fflush (NULL);
  /* The children of a process that ignores them cannot be waited for.  */
  signal (SIGCHLD, SIG_DFL);
  pid_t twin = fork ();
  if (!twin)
    {
      become_twin ();
      return true;
    }
  if (twin < 0 || TEMP_FAILURE_RETRY (waitpid (twin, status, 0)) < 0)
    fatal_error (UNKNOWN_LOCATION, "memopt: cannot fork the compiler: %m");
  if (WIFSIGNALED (*status))
    raise (WTERMSIG (*status));
  *status = WEXITSTATUS (*status);
  return false;
}
