/* Giving names to the numbers in facts and graphs.  */

#include "escape/query/query.h"
#include "escape/solve/print.h"

#include "tree-pretty-print.h"

struct names
{
  const struct program *program;
  auto_vec<tree> operands; /* By value: its SSA name, or its variable.  */
};

void
dump_site (const struct program *program, int id)
{
  if (id < 0)
    fputs ("blocks of several sites", dump_file);
  else if (const char *allocator = program->sites[id].allocator)
    fprintf (dump_file, "block from %s at line %d", allocator,
             LOCATION_LINE (program->sites[id].place));
  else
    fprintf (dump_file,
             program->purpose == FOR_WHOLE_PROGRAM ? "object of site %d"
                                                   : "variable",
             id);
}

static void
print_id (const struct printer *printer, enum fact_kind kind, int id)
{
  const struct program *program
      = ((const struct names *)printer->context)->program;
  if (kind == FACT_OBJECT)
    dump_site (program, id);
  else if (kind == FACT_SYMBOL)
    fputs (id == TEXT_SYMBOL ? "string"
                             : linker_name (program->symbols[id]->decl),
           dump_file);
  else if (program->statements[id].point)
    fprintf (dump_file, "at point %d", program->statements[id].point);
}

static bool
print_operand (const struct printer *printer, int value)
{
  tree operand = ((const struct names *)printer->context)->operands[value];
  if (!operand)
    return false;
  fputs (DECL_P (operand) ? "&" : "", dump_file);
  print_generic_expr (dump_file, operand);
  return true;
}

static void
find_operands (const struct symbol *symbol, vec<tree> *operands)
{
  const struct translation *translation = symbol->translation;
  operands->safe_grow_cleared (symbol->body->value_count);
  if (!translation)
    return;
  const function *fn = DECL_STRUCT_FUNCTION (symbol->node->decl);
  for (unsigned version = 0; version < translation->name_values.length ();
       version++)
    (*operands)[translation->name_values[version]] = (*SSANAMES (fn))[version];
  for (struct local_variable variable : translation->variables)
    (*operands)[variable.value] = variable.decl;
}

void
dump_analysis (const struct program *program, const struct symbol *symbol)
{
  if (!dump_file)
    return;
  struct names names;
  names.program = program;
  find_operands (symbol, &names.operands);
  struct printer printer = { dump_file, print_id, print_operand, &names };
  fprintf (dump_file, "\n;; facts of %s\n", linker_name (symbol->decl));
  print_facts (&printer, symbol->body);
  fprintf (dump_file, "\n;; graph of %s\n", linker_name (symbol->decl));
  print_graph (&printer, symbol->graph);
  if (!symbol->summary)
    return;
  fprintf (dump_file, "\n;; summary of %s\n", linker_name (symbol->decl));
  printer.print_value = NULL;
  print_facts (&printer, symbol->summary);
}
