#include "unit.h"

#include "escape/solve/fields.h"

static void
neighbours_do_not_overlap (void)
{
  EXPECT (!(fields_of (0, 8) & fields_of (8, 8)));
  EXPECT (fields_of (6, 4) == (fields_of (4, 4) | fields_of (8, 4)));
  EXPECT (fields_of (-8, 8) == fields_of (FIELD_PERIOD - 8, 8));
  EXPECT (fields_of (3, FIELD_PERIOD - 1) == ALL_FIELDS);
  EXPECT (fields_of (0, 0) == 0);
}

static void
an_index_keeps_the_fields_of_an_element_apart (void)
{
  struct displacement element = displacement_of (0, 24);
  field_set first = fields_displace (fields_of (0, 8), element);
  EXPECT (!(first & fields_displace (fields_of (8, 8), element)));
  EXPECT (first & fields_of (24L * 1001, 8));
}

static bool
covers (struct displacement at, int offset)
{
  return (offset - at.offset) % at.stride == 0;
}

/* Whatever two pointers touch, their join and their sum touch too.  */

static void
arithmetic_loses_nothing (void)
{
  for (int a = -40; a < 520; a += 7)
    for (int b = -40; b < 520; b += 11)
      {
        struct displacement left = displacement_of (a, 0),
                            right = displacement_of (b, 0);
        struct displacement join = displacement_join (left, right);
        EXPECT (covers (join, a) && covers (join, b));
        EXPECT (covers (displacement_add (left, right), a + b));
        EXPECT (!(fields_of (a + 5, 8)
                  & ~fields_displace (fields_of (5, 8), join)));
      }
}

static void
a_span_is_never_left (void)
{
  struct displacement buffer
      = displacement_add (displacement_of (32, 0), displacement_into (16, 16));
  struct displacement moved = displacement_add (buffer, ANY_DISPLACEMENT);
  EXPECT (fields_displace (ALL_FIELDS, moved) == fields_of (48, 16));
  EXPECT (!displacement_covers (buffer, displacement_of (48, 0)));
  EXPECT (fields_displace (fields_of (0, 1),
                           displacement_join (buffer, displacement_of (48, 0)))
          == ALL_FIELDS);
}

void
test_fields (void)
{
  RUN (neighbours_do_not_overlap);
  RUN (an_index_keeps_the_fields_of_an_element_apart);
  RUN (arithmetic_loses_nothing);
  RUN (a_span_is_never_left);
}
