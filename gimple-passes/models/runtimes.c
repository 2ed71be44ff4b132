/* The questions that more than one language has an answer to.  */

#include "models/d/druntime.h"

const struct device_rules *device_rules;

bool
language_has (enum language_rule rule)
{
  return rule == RULE_NO_ATOMICS_IN_FRAMES
             ? device_rules && !device_rules->has_atomics_in_frames ()
             : is_d_program ();
}

unsigned
lanes_at (gimple *statement)
{
  return device_rules ? device_rules->lanes_at (statement) : 0;
}

unsigned
lanes_in (tree function)
{
  return note_number (function, NOTE_LANES);
}

bool
is_entry_point (tree function)
{
  return strcmp (linker_name (function), "_Dmain") == 0
         || (DECL_NAME (function) && MAIN_NAME_P (DECL_NAME (function))
             && !cgraph_node::get (function)->address_taken);
}

bool
is_type_table (tree variable)
{
  return DECL_VIRTUAL_P (variable)
         || (DECL_ARTIFICIAL (variable)
             && (startswith (linker_name (variable), "_ZT")
                 || startswith (linker_name (variable), "_D")));
}
