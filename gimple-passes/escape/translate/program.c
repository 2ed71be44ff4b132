/* The tables of a program.  */

#include "escape/translate/program.h"
#include "escape/solve/graph.h"

static struct symbol *
add_symbol (struct program *program, tree decl)
{
  struct symbol *symbol = XCNEW (struct symbol);
  symbol->decl = decl;
  symbol->index = symbol->definition = program->symbols.length ();
  program->symbols.safe_push (symbol);
  return symbol;
}

struct program *
program_new (enum purpose purpose,
             void (*load) (struct program *, struct symbol *))
{
  struct program *program = new struct program ();
  program->purpose = purpose;
  program->load = load;
  add_symbol (program, NULL_TREE);
  program->gathered = TEXT_SYMBOL + 1;
  return program;
}

void
forget_translation (struct symbol *symbol)
{
  struct translation *translation = symbol->translation;
  symbol->translation = NULL;
  if (!translation)
    return;
  translation->name_values.release ();
  translation->variables.release ();
  translation->sites.release ();
  translation->releases.release ();
  translation->clobbers.release ();
  translation->rows.release ();
  translation->growths.release ();
  free (translation);
}

void
forget_graph (struct symbol *symbol)
{
  graph_free (symbol->graph);
  facts_free (symbol->body);
  symbol->graph = NULL;
  symbol->body = NULL;
  if (symbol->translation)
    symbol->translation->name_values.release ();
}

void
forget_body (struct symbol *symbol)
{
  forget_graph (symbol);
  forget_translation (symbol);
  outline_free (symbol->outline);
  symbol->outline = NULL;
}

void
program_free (struct program *program)
{
  for (struct symbol *symbol : program->symbols)
    {
      forget_body (symbol);
      facts_free (symbol->summary);
      symbol->dependents.release ();
      symbol->deferred_targets.release ();
      symbol->copied_globals.release ();
      free (symbol->contents.at);
      free (symbol);
    }
  delete program;
}

int
program_symbol (struct program *program, tree decl)
{
  if (const int *known = program->symbol_of_decl.get (decl))
    return *known;
  int index = add_symbol (program, decl)->index;
  program->symbol_of_decl.put (decl, index);
  return index;
}

void
program_add_root (struct program *program, tree function)
{
  int index = program_symbol (program, function);
  program->symbols[index]->is_root = true;
}

struct symbol *
program_definition (const struct program *program, int index)
{
  return program->symbols[program->symbols[index]->definition];
}

int
program_add_site (struct program *program, struct site site)
{
  program->sites.safe_push (site);
  return program->sites.length () - 1;
}

int
program_add_statement (struct program *program, struct statement statement)
{
  program->statements.safe_push (statement);
  return program->statements.length () - 1;
}

struct symbol *
original_symbol (struct program *program, cgraph_node *node)
{
  node = node->ultimate_alias_target ();
  while (node->clone_of)
    node = node->clone_of;
  const int *index = program->symbol_of_decl.get (node->decl);
  return index && program->symbols[*index]->outline ? program->symbols[*index]
                                                    : NULL;
}

const struct symbol *
find_symbol (const struct program *program, tree decl)
{
  const int *index
      = const_cast<struct program *> (program)->symbol_of_decl.get (decl);
  return index ? program->symbols[*index] : NULL;
}

static int
compare_use (const void *point, const void *use)
{
  return *(const int *)point - ((const struct block_use *)use)->point;
}

const struct block_use *
use_at (const vec<struct block_use> &uses, int point)
{
  return (const struct block_use *)const_cast<vec<struct block_use> &> (uses)
      .bsearch (&point, compare_use);
}

HOST_WIDE_INT
size_of_program (const struct program *program)
{
  HOST_WIDE_INT size = 0;
  for (const struct symbol *symbol : program->order)
    size += symbol->size;
  return size;
}
