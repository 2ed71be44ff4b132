/* A model that matches nothing in one unit may be meant for another, so only
   the report can tell of that.  A near miss is told of at once.  */

#include "checks/checks.h"

static hash_set<const struct model *> used, noted;

static void
check_call (gcall *call, tree callee)
{
  const struct model *line = line_for (callee),
                     *namesake
                     = line ? NULL : users_line_named (user_name (callee));
  if (line
      && (line->built_in || only_annotates (line) || model_of_call (call)))
    used.add (line);
  else if (line && TREE_PUBLIC (callee))
    {
      const struct subject subject = call_subject (call);
      remark_aside (
          &subject,
          "does not fit its model: the arguments or their types differ");
    }
  else if (namesake && !noted.add (namesake))
    inform (gimple_location (call),
            "memopt: the model %qs on line %d of its file is not used here: "
            "put its name in quotes, or write %qs",
            namesake->name, namesake->line, linker_name (callee));
}

void
check_use_of_models (void)
{
  if (!users_models ().is_empty ())
    FOR_EACH_CALL (call, cfun)
      if (tree callee = gimple_call_fndecl (call))
        check_call (call, callee);
}

void
record_use_of_models (void)
{
  if (is_reporting () && !in_lto_p)
    for (const struct model *model : users_models ())
      record_model (model->name, used.contains (model));
}
