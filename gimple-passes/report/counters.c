/* Each site has a record in a section of its own, so one destructor can find
   all those of a program or a library, and append them to the report's file.

   A site also adds to a tally of its blocks that no caller has yet answered
   for. A call that hands such blocks out takes from that what it has added. So
   a factory's blocks are put down to the callers where they escape or die.

   As with gcov, threads that race may lose counts.  */

#include "report/report.h"
#include "ir/emitter.h"

#define SECTION "memopt_counts"

/* A record has the site's number, and then its counts.  */
#define RECORD_WORDS 4

static tree
words_type (int count)
{
  return build_array_type_nelts (sizetype, count);
}

static tree
word_of (tree variable, int index)
{
  return build4 (ARRAY_REF, sizetype, variable, size_int (index), NULL_TREE,
                 NULL_TREE);
}

static tree
new_record (uint32_t site)
{
  tree type = words_type (RECORD_WORDS);
  tree record = new_local_variable ("counts", type, NULL_TREE);
  DECL_INITIAL (record)
      = build_constructor_single (type, size_zero_node, size_int (site));
  DECL_USER_ALIGN (record) = TREE_THIS_VOLATILE (record) = true;
  set_decl_section_name (record, SECTION);
  varpool_node::get (record)->force_output = true;
  return record;
}

static tree
tally_of (uint32_t site)
{
  char name[sizeof STORAGE_PREFIX "tally_ffffffff"];
  snprintf (name, sizeof name, STORAGE_PREFIX "tally_%x", (unsigned)site);
  const symtab_node *known
      = symtab_node::get_for_asmname (get_identifier (name));
  tree tally = known ? known->decl
                     : new_shared_variable (name, words_type (COUNT_KINDS));
  /* GCC has worked out already what each function writes.  */
  TREE_THIS_VOLATILE (tally) = true;
  return tally;
}

static void
build_addition (gimple_seq *code, tree word, tree amount)
{
  tree sum = gimple_build (code, PLUS_EXPR, sizetype, build_load (code, word),
                           amount);
  gimple_seq_add_stmt (code, gimple_build_assign (word, sum));
}

void
build_count (gimple_seq *code, const struct subject *site, enum count count,
             tree amount)
{
  build_addition (code, word_of (new_record (site_number (site)), 1 + count),
                  amount);
  build_addition (code, word_of (tally_of (site_number (site)), count),
                  amount);
}

void
count_handed_out (const struct subject *subject, uint32_t origin)
{
  gcall *call = as_a<gcall *> (subject->statement);
  tree record = new_record (site_number (subject)), tally = tally_of (origin);
  struct emitter before = emitter_before (call), after = emitter_after (call);
  for (int count = 0; count < COUNT_KINDS; count++)
    {
      tree old = emit_read (&before, word_of (tally, count));
      tree added = emit_minus (
          &after, emit_read (&after, word_of (tally, count)), old);
      emit_assign (&after, word_of (tally, count), old);
      emit_assign (&after, word_of (record, 1 + count),
                   emit_plus (&after,
                              emit_read (&after, word_of (record, 1 + count)),
                              added));
    }
}

/* The destructor.  */

/* Return the address of the linker's symbol NAME, which is null if there is no
   record.  */

static tree
emit_bound (struct emitter *code, const char *name)
{
  tree bound = build_decl (BUILTINS_LOCATION, VAR_DECL, get_identifier (name),
                           build_array_type (char_type_node, NULL_TREE));
  TREE_PUBLIC (bound) = DECL_EXTERNAL (bound) = DECL_WEAK (bound)
      = TREE_ADDRESSABLE (bound) = true;
  DECL_VISIBILITY (bound) = VISIBILITY_HIDDEN;
  DECL_VISIBILITY_SPECIFIED (bound) = true;
  SET_DECL_ASSEMBLER_NAME (bound, DECL_NAME (bound));
  return emit_in_register (
      code, emit_convert (code, ptr_type_node, build_fold_addr_expr (bound)));
}

static tree
literal (const char *text)
{
  return build_string_literal (strlen (text) + 1, text);
}

static tree
library_function (const char *name, tree result)
{
  return external_function (name, build_varargs_function_type_list (
                                      result, ptr_type_node, NULL_TREE));
}

/* Write RECORD to FILE, and clear it: each object file runs the destructor. */

static void
emit_line (struct emitter *code, tree file, tree record)
{
  tree words[1 + COUNT_KINDS];
  for (int i = 0; i <= COUNT_KINDS; i++)
    words[i] = emit_read (code, memory_at (sizetype, record, i * WORD_BYTES));
  struct emitter ran = emit_if (
      code, NE_EXPR, emit_binary (code, BIT_IOR_EXPR, words[1], words[2]),
      size_zero_node, EVENLY);
  emit (&ran, gimple_build_call (
                  library_function ("fprintf", integer_type_node), 5, file,
                  literal ("{\"version\":1,\"site\":\"%zx\",\"made\":%zu,\"on_"
                           "heap\":%zu}\n"),
                  words[0], words[1], words[2]));
  emit (&ran, gimple_build_call (
                  library_function ("fflush", integer_type_node), 1, file));
  for (int i = 1; i <= COUNT_KINDS; i++)
    emit_assign (&ran, memory_at (sizetype, record, i * WORD_BYTES),
                 size_zero_node);
}

void
write_counts_at_exit (void)
{
  struct new_function self;
  struct emitter *code = &self.code;
  tree destructor = begin_function (
      STORAGE_PREFIX "write_counts",
      build_function_type_list (void_type_node, NULL_TREE), &self);
  make_mergeable (destructor);
  DECL_STATIC_DESTRUCTOR (destructor) = true;
  char *path = counts_path ();
  tree file = emit_call (
      code,
      external_function (
          "fopen", build_function_type_list (ptr_type_node, ptr_type_node,
                                             ptr_type_node, NULL_TREE)),
      literal (path), literal ("a"));
  emit_jump_if (code, EQ_EXPR, file, null_pointer_node, self.done, RARELY);
  free (path);
  tree first = emit_bound (code, "__start_" SECTION),
       end = emit_bound (code, "__stop_" SECTION);
  struct counted_loop loop = emit_loop (
      code, emit_minus (code, emit_convert (code, sizetype, end), first),
      size_int (RECORD_WORDS * WORD_BYTES));
  emit_line (&loop.body, file, emit_offset (&loop.body, first, loop.offset));
  emit (code, gimple_build_call (
                  library_function ("fclose", integer_type_node), 1, file));
  end_function ();
}
