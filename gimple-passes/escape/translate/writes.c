/* Noting writes and comparisons.  Moving a block needs neither, but letting a
   local share its bytes with another object needs both.  */

#include "escape/translate/translator.h"

static void
add_mark (struct translator *self, int value, enum mark mark)
{
  if (!is_about_locals (self) || value <= VALUE_NULL)
    return;
  struct fact fact = fact_of (FACT_MARK, value, VALUE_NULL);
  fact.marks = mark;
  fact.id = gimple_uid (self->statement);
  ARRAY_PUSH (self->facts->list, fact);
}

void
note_write (struct translator *self, int pointer)
{
  add_mark (self, pointer, MARK_WRITTEN);
}

void
note_identity (struct translator *self, int value)
{
  add_mark (self, value, MARK_COMPARED);
}

void
note_store (struct translator *self)
{
  if (!is_about_locals (self) || !gimple_store_p (self->statement))
    return;
  tree lhs = gimple_get_lhs (self->statement);
  if (!auto_var_p (get_base_address (lhs)))
    note_write (self, place_of (self, lhs).pointer);
}

void
note_comparison (struct translator *self, tree a, tree b)
{
  if (!is_about_locals (self) || !is_tracked (self, a) || integer_zerop (b)
      || share_a_base (a, b))
    return;
  note_identity (self, value_of (self, a));
  note_identity (self, value_of (self, b));
}

static bool
is_only_copied_from (const struct model *model, int parameter)
{
  const struct effect *copy = find_effect (model, EFFECT_COPIES);
  return copy && copy->operands[1].parameter == parameter
         && copy->operands[0].parameter != parameter;
}

/* A model says nothing of the bytes behind an opaque parameter that cannot be
   pointers, so those may be written or compared.  */

void
note_modelled_access (struct translator *self, gcall *call,
                      const struct model *model, const int *arguments)
{
  if (!is_about_locals (self))
    return;
  bool is_pure = gimple_call_flags (call) & (ECF_CONST | ECF_PURE);
  for (int i = 0; i < model->parameter_count; i++)
    if (model->access[i] == ACCESS_NONE && !is_only_copied_from (model, i))
      {
        int contents = load (self, place_at (arguments[i]), 0, -1);
        if (!find_effect (model, EFFECT_COPIES))
          note_identity (self, contents);
        if (!is_pure)
          note_write (self, arguments[i]);
      }
  FOR_EACH_IN (effect, model->effects)
    for (int i = 0; i < effect->operand_count; i++)
      if (effect->operands[i].contents)
        note_write (self,
                    load (self,
                          place_at (arguments[effect->operands[i].parameter]),
                          0, -1));
}
