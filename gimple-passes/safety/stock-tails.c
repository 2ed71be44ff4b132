/* Asking GCC which calls are tail calls.

   The first question forks a twin, which optimizes
   the functions in question and their callees.  It tells the calls apart by
   giving each a line of its own, and answers in memory that both share.  */

#include "safety/safety.h"

#include "diagnostic.h"
#include "plugin.h"

#include <sys/mman.h>

/* A call that is never seen again may have been merged with a tail call.  */
enum fate
{
  FATE_UNKNOWN,
  FATE_CALL,
  FATE_JUMP
};

static const char file_of_numbers[] = "<memopt calls>";

static auto_vec<cgraph_node *> askers;
static hash_map<gcall *, int> numbers;
static auto_vec<tree> owners; /* By number.  */
static char *fates;           /* Likewise.  */

/* In the twin: the uids of the symbols to compile, and of the askers that are
   yet to be; and the numbers of the
   current function's calls of itself, before GCC looks for loops in those.  */
static hash_set<int_hash<unsigned, 0, UINT_MAX>> needed, awaited;
static auto_vec<int> self_calls;

void
expect_tail_questions (cgraph_node *node)
{
  askers.safe_push (node);
}

bool
is_finding_tails (void)
{
  return !needed.is_empty ();
}

bool
is_needed_for_tails (void)
{
  return needed.contains (DECL_UID (current_function_decl));
}

/* The number of CALL, or -1 if it has none in the current function.  */

static int
number_of (const gcall *call)
{
  expanded_location place = expand_location (gimple_location (call));
  return place.file == file_of_numbers
                 && owners[place.line - 1] == current_function_decl
             ? place.line - 1
             : -1;
}

/* In a function with no jump, a call that has gone was not merged with one. */

static void
note_lack_of_jumps (void)
{
  FOR_EACH_CALL (call, cfun)
    if (gimple_call_tail_p (call))
      return;
  auto_vec<int> own;
  for (unsigned i = 0; i < owners.length (); i++)
    if (owners[i] == current_function_decl)
      own.safe_push (i);
  for (int number : own)
    if (fates[number] == FATE_JUMP)
      return;
  for (int number : own)
    fates[number] = FATE_CALL;
}

void
note_stock_tails (void)
{
  FOR_EACH_CALL (call, cfun)
    if (number_of (call) >= 0 && fates[number_of (call)] != FATE_JUMP)
      fates[number_of (call)]
          = gimple_call_tail_p (call) ? FATE_JUMP : FATE_CALL;
  if (awaited.contains (DECL_UID (current_function_decl)))
    note_lack_of_jumps ();
  awaited.remove (DECL_UID (current_function_decl));
  if (awaited.is_empty ())
    _exit (SUCCESS_EXIT_CODE);
}

static int
count_in (const vec<int> &list, int number)
{
  int count = 0;
  for (int each : list)
    count += each == number;
  return count;
}

/* A call that has become a loop is gone after the pass that did that, though
   other copies of it may be left.  */

static void
before_pass (void *pass, void *)
{
  const char *name = ((const opt_pass *)pass)->name;
  bool makes_loops
      = strcmp (name, "tailr") == 0 || strcmp (name, "tailc") == 0;
  if (!is_finding_tails () || !cfun
      || (self_calls.is_empty () && !makes_loops))
    return;
  auto_vec<int> left;
  FOR_EACH_CALL (call, cfun)
    if (is_self_call (call) && number_of (call) >= 0)
      left.safe_push (number_of (call));
  for (int number : self_calls)
    if (count_in (left, number) < count_in (self_calls, number))
      fates[number] = FATE_JUMP;
  self_calls.truncate (0);
  if (makes_loops)
    self_calls.safe_splice (left);
}

/* An asker may not be compiled at all.  GCC then comes to the end of the unit,
   where it may make constructors for its sanitizers.  */

static void
stop_at_end (void *, void *)
{
  if (is_finding_tails () && symtab->state == FINISHED)
    _exit (SUCCESS_EXIT_CODE);
}

/* What GCC learns of a callee may decide a call, so all that the askers lead
   to is needed.  */

static void
find_needed (void)
{
  auto_vec<symtab_node *> work;
  hash_set<symtab_node *> seen;
  for (cgraph_node *node : askers)
    {
      work.safe_push (node);
      awaited.add (DECL_UID (node->decl));
    }
  while (!work.is_empty ())
    {
      symtab_node *node = work.pop ();
      if (seen.add (node))
        continue;
      needed.add (DECL_UID (node->decl));
      ipa_ref *reference;
      for (unsigned i = 0; node->iterate_reference (i, reference); i++)
        work.safe_push (reference->referred);
      if (cgraph_node *function = dyn_cast<cgraph_node *> (node))
        for (cgraph_edge *call = function->callees; call;
             call = call->next_callee)
          work.safe_push (call->callee);
    }
}

static void
start_finding (const vec<gcall *> &calls)
{
  WARNINGS_INHIBITED = true;
  INHIBIT_NOTES ();
  find_needed ();
  line_table->trace_includes = false;
  linemap_add (line_table, LC_ENTER, false, file_of_numbers, 1);
  for (unsigned i = 0; i < calls.length (); i++)
    gimple_set_location (calls[i], linemap_line_start (line_table, i + 1, 1));
  linemap_add (line_table, LC_LEAVE, false, NULL, 0);
}

static void
ask_twin (void)
{
  auto_vec<gcall *> calls;
  for (cgraph_node *node : askers)
    FOR_EACH_CALL (call, DECL_STRUCT_FUNCTION (node->decl))
      {
        numbers.put (call, calls.length ());
        calls.safe_push (call);
        owners.safe_push (node->decl);
      }
  fates = (char *)mmap (NULL, calls.length () + 1, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (fates == MAP_FAILED)
    fatal_error (UNKNOWN_LOCATION, "memopt: cannot map memory: %m");
  int status;
  if (fork_twin (&status))
    start_finding (calls);
  else if (status != SUCCESS_EXIT_CODE)
    _exit (status);
}

bool
is_stock_tail_call (gcall *call)
{
  if (!fates && !is_idle ())
    ask_twin ();
  const int *number = numbers.get (call);
  return is_idle () || !number || fates[*number] != FATE_CALL;
}

void
register_stock_tails (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_PASS_EXECUTION, before_pass, NULL);
  for (int event : { PLUGIN_PASS_EXECUTION, PLUGIN_FINISH_UNIT })
    register_callback (plugin_name, event, stop_at_end, NULL);
}
