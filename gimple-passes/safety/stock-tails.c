/* Asking GCC which calls are tail calls.

   The first question forks a twin, which optimizes
   the functions in question and their callees.  It tells the calls apart by
   giving each a line of its own, and answers in memory that both share.  */

#include "safety/safety.h"

#include "diagnostic.h"
#include "plugin.h"

#include <sys/mman.h>

enum fate
{
  FATE_UNKNOWN,
  FATE_CALL,
  FATE_MERGED, /* With another call, which may be a jump.  */
  FATE_JUMP
};

static const char file_of_numbers[] = "<memopt calls>";

static auto_vec<cgraph_node *> askers;
static hash_map<gcall *, int> numbers;
static auto_vec<tree> owners; /* By number.  */
static char *fates;           /* Likewise.  */
static int jumpless_count;
static char *jumpless; /* By the uid of a function, whether it has no jump.  */

/* In the twin: the uids of the symbols to compile, and of the askers that are
   yet to be; and the numbers of the
   current function's calls before a pass that may do away with some, and their
   fate if it does.  */
static hash_set<int_hash<unsigned, 0, UINT_MAX>> needed, awaited;
static auto_vec<int> watched;
static enum fate fate_if_gone;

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

/* A call that has gone without being merged or made a loop was dead.  */

void
note_stock_tails (void)
{
  bool has_jump = false;
  FOR_EACH_CALL (call, cfun)
    if (gimple_call_tail_p (call))
      {
        has_jump = true;
        if (number_of (call) >= 0)
          fates[number_of (call)] = FATE_JUMP;
      }
  int uid = cgraph_node::get (current_function_decl)->get_uid ();
  if (uid < jumpless_count)
    jumpless[uid] = !has_jump;
  if (!awaited.contains (DECL_UID (current_function_decl)))
    return;
  for (unsigned i = 0; i < owners.length (); i++)
    if (owners[i] == current_function_decl && fates[i] != FATE_JUMP
        && !(has_jump && fates[i] == FATE_MERGED))
      fates[i] = FATE_CALL;
  awaited.remove (DECL_UID (current_function_decl));
  if (awaited.is_empty ())
    _exit (SUCCESS_EXIT_CODE);
}

/* A call that has become a loop, or has been merged with another, is gone
   after the pass that did that, though other copies of it may be left.  */

static void
before_pass (void *pass, void *)
{
  const char *name = ((const opt_pass *)pass)->name;
  bool makes_loops
      = strcmp (name, "tailr") == 0 || strcmp (name, "tailc") == 0,
      merges = strcmp (name, "pre") == 0;
  if (!is_finding_tails () || !cfun
      || (watched.is_empty () && !makes_loops && !merges))
    return;
  hash_map<int_hash<int, -1, -2>, int> left;
  auto_vec<int> next;
  FOR_EACH_CALL (call, cfun)
    if (number_of (call) >= 0)
      {
        left.get_or_insert (number_of (call))++;
        if (merges || (makes_loops && is_self_call (call)))
          next.safe_push (number_of (call));
      }
  for (int number : watched)
    if (left.get_or_insert (number)-- <= 0)
      fates[number] = MAX (fates[number], (char)fate_if_gone);
  watched.truncate (0);
  watched.safe_splice (next);
  fate_if_gone = merges ? FATE_MERGED : FATE_JUMP;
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
  jumpless_count = symtab->cgraph_max_uid;
  fates = (char *)mmap (NULL, calls.length () + jumpless_count,
                        PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
                        0);
  if (fates == MAP_FAILED)
    fatal_error (UNKNOWN_LOCATION, "memopt: cannot map memory: %m");
  jumpless = fates + calls.length ();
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
bool
has_stock_tail_call (cgraph_node *node)
{
  return !fates || node->get_uid () >= jumpless_count
         || !jumpless[node->get_uid ()];
}

void
register_stock_tails (const char *plugin_name)
{
  register_callback (plugin_name, PLUGIN_PASS_EXECUTION, before_pass, NULL);
  for (int event : { PLUGIN_PASS_EXECUTION, PLUGIN_FINISH_UNIT })
    register_callback (plugin_name, event, stop_at_end, NULL);
}
