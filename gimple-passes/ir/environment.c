/* The front ends' own flags are out of a plugin's reach, so this reads the
   options as they were given.  What a link-time partition cannot see for
   itself reaches it as attributes.  */

#include "ir/ir.h"

#include "opts.h"
#include "toplev.h"

/* The last option with the code A or B, or null.  */

static const cl_decoded_option *
last_option (size_t a, size_t b)
{
  for (unsigned i = save_decoded_options_count; i--;)
    if (save_decoded_options[i].opt_index == a
        || save_decoded_options[i].opt_index == b)
      return &save_decoded_options[i];
  return NULL;
}

static bool
is_freestanding (void)
{
  const cl_decoded_option *option
      = last_option (OPT_ffreestanding, OPT_fhosted);
  return option
         && (option->opt_index == OPT_ffreestanding) == (option->value != 0);
}

bool
is_given (size_t code)
{
  return last_option (code, code);
}

bool
is_turned_off (size_t code)
{
  const cl_decoded_option *option = last_option (code, code);
  return option && !option->value;
}

bool
is_writing_header (void)
{
  return is_given (OPT_OUTPUT_PCH) || is_given (OPT_MODULES);
}

bool
has_diagnostics_format (void)
{
#if GCC_MAJOR >= 15
  if (is_given (OPT_fdiagnostics_add_output_)
      || is_given (OPT_fdiagnostics_set_output_))
    return true;
#endif
  return is_given (OPT_fdiagnostics_format_);
}

bool
are_built_ins_off (void)
{
  const cl_decoded_option *option = last_option (OPT_fbuiltin, OPT_fbuiltin);
  return option ? !option->value : is_freestanding ();
}

unsigned
promised_new_alignment (void)
{
  const cl_decoded_option *option
      = last_option (OPT_faligned_new_, OPT_faligned_new_);
  return option ? option->value : 0;
}

void
note_environment (void)
{
  if (is_freestanding ())
    set_note (current_function_decl, NOTE_FREESTANDING);
  if (are_built_ins_off ())
    set_note (current_function_decl, NOTE_NO_BUILT_INS);
}

bool
may_call_library (void)
{
  return !has_note (current_function_decl, NOTE_FREESTANDING);
}

bool
may_call_memmove (void)
{
  symtab_node *own = symtab_node::get_for_asmname (get_identifier ("memmove"));
  for (; own; own = own->next_sharing_asm_name)
    if (own->definition && !DECL_EXTERNAL (own->decl))
      return false;
  return builtin_decl_implicit_p (BUILT_IN_MEMMOVE) && may_call_library ()
         && !has_note (current_function_decl, NOTE_NO_BUILT_INS);
}
