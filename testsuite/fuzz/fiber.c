/* The other side of fiber.h.  */

#include "fiber.h"

#include <gc.h>
#include <stdlib.h>
#include <ucontext.h>

enum
{
  STACK_BYTES = 1 << 20
};

/* The main side, and the fiber.  */
static ucontext_t contexts[2];
static struct GC_stack_base bottoms[2];
static char *tops[2];

static int side;
static void (*fiber_body) (void);

int
is_in_fiber (void)
{
  return side;
}

/* The stack that waits is a root.  */
static void
cross (void)
{
  char top;
  int from = side;
  side = !side;
  tops[from] = &top;
  if (tops[side])
    GC_remove_roots (tops[side], bottoms[side].mem_base);
  if (fiber_body)
    GC_add_roots (tops[from], bottoms[from].mem_base);
  GC_set_stackbottom (NULL, &bottoms[side]);
  swapcontext (&contexts[from], &contexts[side]);
  tops[from] = NULL;
}

static void
run_fiber (void)
{
  fiber_body ();
  fiber_body = NULL;
  cross ();
}

void
start_fiber (void (*body) (void))
{
  static char *stack;
  if (!stack)
    stack = malloc (STACK_BYTES);
  GC_get_my_stackbottom (&bottoms[0]);
  bottoms[1].mem_base = stack + STACK_BYTES;
  tops[1] = NULL;
  getcontext (&contexts[1]);
  contexts[1].uc_stack = (stack_t){ .ss_sp = stack, .ss_size = STACK_BYTES };
  makecontext (&contexts[1], run_fiber, 0);
  fiber_body = body;
}

int
switch_sides (void)
{
  if (!fiber_body)
    return 0;
  cross ();
  return 1;
}
