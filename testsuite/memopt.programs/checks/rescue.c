/* "rescue": locals that dangle, and twins that only seem to.  */
// arguments: enable=rescue
// flags: -w

#include "check.h"

#define VISIBLE __attribute__ ((noipa))

// NOLINTBEGIN(clang-analyzer-core.*,clang-diagnostic-return-stack-address)

struct link
{
  long value;
  struct link *next;
};

static long *remembered;

static VISIBLE long *
returned (long value)
{
  long cell = value; // remark: is allocated from the collector
  return &cell;
}

static VISIBLE void
stored (long value) // remark: 'value' is allocated from the collector
{
  remembered = &value;
}

static void
put (long **where, long *what)
{
  *where = what;
}

static VISIBLE void
stored_by_callee (long **out, long value)
{
  long cells[3] = { 0, value }; // remark: is allocated from the collector
  put (out, cells + 1);
}

static VISIBLE struct link *
chained (long count)
{
  struct link *list = NULL;
  for (long i = 1; i <= count; i++)
    {
      struct link node = { i, list }; // remark: from the collector
      list = &node;
    }
  return list;
}

static VISIBLE long
peek (void)
{
  return *remembered;
}

static VISIBLE long
stored_for_a_while (long value)
{
  long cell = value;
  remembered = &cell;
  value = peek ();
  remembered = NULL;
  return value;
}

static VISIBLE char *
own_buffer_or_not (long size)
{
  char buffer[16] = "x";
  char *text = size > 16 ? GC_malloc (size) : buffer;
  return text == buffer ? NULL : text;
}

// NOLINTEND(clang-analyzer-core.*,clang-diagnostic-return-stack-address)

int
main (void)
{
  long *first = returned (1), *second = returned (2), *third;
  stored (3);
  stored_by_callee (&third, 4);
  struct link *list = chained (3);
  churn ();
  CHECK_EQUAL (*first * 1000 + *second * 100 + *remembered * 10 + *third, 1234);
  CHECK (list->value == 3 && list->next->next->value == 1);
  CHECK_CALL (stored_for_a_while (5), 5, 0, 0);
  CHECK_CALL (!own_buffer_or_not (5), 1, 0, 0);
  return 0;
}
