/* Under -flto, a table of hooks is constant if nothing calls what sets it.  */
// flags: -flto=2
// plain: @DIR@/../../support/count-manual.c @DIR@/unused-setters.part.c

#include "check.h"

#define APART __attribute__ ((noinline))

struct hooks
{
  void *(*get) (size_t);
  void (*put) (void *);
};

static struct hooks never_set = { malloc, free }, set_here = { malloc, free }, set_elsewhere = { malloc, free };
static struct hooks set_by_assembly = { malloc, free };
static long hooked;

void have_hooks_set (void (*put) (void *));

static void
counted_put (void *block)
{
  hooked++;
  free (block);
}

void
unused_setter (void (*put) (void *))
{
  never_set.put = put;
}

APART void
used_setter (void (*put) (void *))
{
  set_here.put = put;
}

void
setter_for_others (void (*put) (void *))
{
  set_elsewhere.put = put;
}

__attribute__ ((noipa)) void
setter_for_assembly (void (*put) (void *))
{
  set_by_assembly.put = put;
}

extern void (*const assembled) (void (*) (void *));
__asm__(".pushsection .data\n.balign 8\n.globl assembled\nassembled: .dc.a setter_for_assembly\n.popsection");

APART static long *
new_token (struct hooks *hooks, long value)
{
  long *token = hooks->get (sizeof *token);
  *token = value;
  return token;
}

APART static long
consume (struct hooks *hooks, long *token)
{
  long value = *token;
  hooks->put (token);
  return value;
}

NOINLINE long
with_a_constant (long value)
{
  long *token = new_token (&never_set, value); // remark: goes in the frame's region
  opaque (0);
  return opaque (consume (&never_set, token));
}

NOINLINE long
with_changes (long value)
{
  long *first = new_token (&set_here, value);       // never: lend
  long *second = new_token (&set_elsewhere, value); // never: lend
  used_setter (counted_put);
  have_hooks_set (counted_put);
  return opaque (consume (&set_here, first) + consume (&set_elsewhere, second));
}

int
main (void)
{
  CHECK_MOVED (with_a_constant (opaque (3)), 3);
  CHECK_EQUAL (with_changes (opaque (3)), 6);
  CHECK_EQUAL (hooked, 2);
  assembled (counted_put);
  CHECK_EQUAL (consume (&set_by_assembly, new_token (&set_by_assembly, 4)), 4);
  CHECK_EQUAL (hooked, 3);
  return 0;
}
