/* Another hook is called only while the table differs from its initializer
   (languages/c/allocator-hooks.c).  So none sees an object that is made while
   it does not, and that dies before anything could change it.  */

#include "safety/safety.h"

bool
may_meet_other_hook (const struct program *program,
                     const struct symbol *symbol, const struct points *points,
                     int index, int birth, const_sbitmap live)
{
  const struct outlined_object *object = &symbol->outline->objects.at[index];
  if (!(object->marks & MARK_HOOKED))
    return false;
  bool may_meet = program->sites[object->site].table != only_hook_table ();
  sbitmap life = points_after (points, birth, live);
  bitmap_set_bit (life, birth);
  FOR_EACH_POINT (point, life)
    may_meet |= points->statements[point]
                && may_change_table (points->statements[point]);
  sbitmap_free (life);
  return may_meet;
}
