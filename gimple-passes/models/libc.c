/* The hooks for the C library: strdup and its kin, and what a program can
   change about malloc and printf.  */

#include "models/runtimes.h"

#include "ir/fills.h"
#include "languages/c/allocator-hooks.h"
#include "languages/c/constant-hooks.h"
#include "heap/chunks/sources.h"
#include "heap/rewrite/construct.h"
#include "models/traits.h"

static const struct runtime *libc;

static unsigned
traits_shown_by (const cgraph_node *node)
{
  const struct model *model = node->definition && !DECL_EXTERNAL (node->decl)
                                  ? line_for (node->decl)
                                  : NULL;
  return (model && model->scope == SCOPE_REMOVABLE) << TRAIT_OWN_ALLOCATOR
         | startswith (linker_name (node->decl), "register_printf_")
               << TRAIT_PRINTF_HANDLERS;
}

static bool
is_main (tree function)
{
  return DECL_NAME (function) && MAIN_NAME_P (DECL_NAME (function))
         && !cgraph_node::get (function)->address_taken;
}

/* Strings.  */

static struct verdict
describe (struct request *request)
{
  if (request_argument (request, ROLE_STRING))
    {
      request->runtime = libc;
      request->count = NULL_TREE;
    }
  return allowed ();
}

static void
add_facts (const struct request *, vec<struct content> *contents)
{
  contents->safe_push ({ CONTENT_DATA, NULL_TREE, 0 });
}

/* strnlen if BOUNDED, else strlen.  Not every front end declares them.  */

static tree
string_length_function (bool bounded)
{
  if (tree known
      = builtin_decl_explicit (bounded ? BUILT_IN_STRNLEN : BUILT_IN_STRLEN))
    return known;
  return build_fn_decl (bounded ? "strnlen" : "strlen",
                        build_function_type_list (
                            size_type_node, const_ptr_type_node,
                            bounded ? size_type_node : NULL_TREE, NULL_TREE));
}

static tree
emit_string_count (struct detour *detour, const struct request *request)
{
  struct emitter *code = &detour->code;
  tree string = request_argument (request, ROLE_STRING);
  tree most = request_argument (request, ROLE_SIZE);
  emit_jump_if (code, EQ_EXPR, string, null_pointer_node, detour->fallback,
                profile_probability::very_unlikely ());
  tree length = emit_call (code, string_length_function (most), string, most);
  return emit_binary (code, PLUS_EXPR, size_one_node, length);
}

static void
emit_string (struct detour *detour, const struct request *request, tree block,
             struct extent extent)
{
  struct emitter *code = &detour->code;
  tree length = emit_binary (code, MINUS_EXPR, extent.count, size_one_node);
  emit_memmove (code, block, request_argument (request, ROLE_STRING), length);
  emit_assign (
      code, memory_at (char_type_node, emit_offset (code, block, length), 0),
      integer_zero_node);
}

/* Chunks.  */

static bool
is_of_malloc (const struct request *request)
{
  return request->model->scope == SCOPE_REMOVABLE
         && !startswith (request->model->name, "_Z");
}

static tree
emit_memory (struct emitter *code, tree bytes, bool, basic_block)
{
  return emit_call (code, external_function ("malloc", allocator_type ()),
                    bytes);
}

static void
emit_free (struct emitter *code, tree memory, tree)
{
  emit_call (code, external_function ("free", deallocator_type ()), memory);
}

static const struct chunk_source chunks = {
  "malloc", is_of_malloc, emit_memory, false, emit_free, NULL, NULL, NULL
};

void
set_up_libc (struct runtime *runtime)
{
  add_chunk_source (&chunks);
  libc = runtime;
  runtime->traits_shown_by = traits_shown_by;
  runtime->is_entry_point = is_main;
  runtime->expose = call_hooks_directly;
  runtime->before_inlining = note_hooks_that_are_only_read;
  runtime->describe = describe;
  runtime->add_facts = add_facts;
  runtime->emit_count = emit_string_count;
  runtime->emit_init = emit_string;
}
