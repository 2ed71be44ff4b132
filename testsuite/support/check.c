/* The other side of check.h.  The linker routes the allocators through
   here.  */

#include "check.h"
#include "hostile.h"

enum
{
  SCRIBBLED_BYTES = 16384,
  CHURNED_BLOCKS = 4000,
  CHURNED_BYTES = 64
};

static long allocation_count;
static int is_refusing, has_batches;
static const void *volatile last_kept;

void
count_allocation (void)
{
  __atomic_fetch_add (&allocation_count, 1, __ATOMIC_RELAXED);
}

void
refuse_allocations (int refusing)
{
  is_refusing = refusing;
}

#define COUNTED(name, parameters, arguments)                                  \
  void *__real_##name parameters;                                             \
  void *__wrap_##name parameters                                              \
  {                                                                           \
    count_allocation ();                                                      \
    enter_allocator ();                                                       \
    void *result = is_refusing ? NULL : __real_##name arguments;              \
    return leave_allocator (watch_block (result));                            \
  }

COUNTED (GC_malloc, (size_t n), (n))
COUNTED (GC_malloc_atomic, (size_t n), (n))
COUNTED (GC_malloc_ignore_off_page, (size_t n), (n))
COUNTED (GC_malloc_atomic_ignore_off_page, (size_t n), (n))
COUNTED (GC_malloc_kind, (size_t n, int kind), (n, kind))
COUNTED (GC_memalign, (size_t align, size_t n), (align, n))
COUNTED (GC_realloc, (void *block, size_t n), (forget_block (block), n))
COUNTED (GC_strdup, (const char *text), (text))
COUNTED (GC_strndup, (const char *text, size_t n), (text, n))

void
allow_batches (int allowed)
{
  has_batches = allowed;
}

int __real_GC_get_kind_and_size (const void *block, size_t *size);

/* A thread that is told of no known kind keeps no lists.  */
int
__wrap_GC_get_kind_and_size (const void *block, size_t *size)
{
  return has_batches ? __real_GC_get_kind_and_size (block, size) : -1;
}

void __real_GC_free (void *block);

void
__wrap_GC_free (void *block)
{
  enter_allocator ();
  if (block)
    spoil_block (GC_base (block), GC_size (block));
  __real_GC_free (forget_block (block));
  leave_allocator (NULL);
}

long
allocations (void)
{
  return allocation_count;
}

long
opaque (long value)
{
  harass ();
  return value;
}

void
keep (const void *pointer)
{
  last_kept = pointer;
  harass ();
}

void *
kept (void)
{
  harass ();
  return (void *)last_kept;
}

NOINLINE void
scribble (void)
{
  char junk[SCRIBBLED_BYTES];
  memset (junk, 0x5A, sizeof junk);
  __asm__ volatile("" : : "r"(junk) : "memory");
}

void
churn (void)
{
  scribble ();
  GC_gcollect ();
  for (int i = 0; i < CHURNED_BLOCKS; i++)
    memset (__real_GC_malloc (CHURNED_BYTES), 0x5A, CHURNED_BYTES);
}

void
start_with_few_roots (void)
{
  extern char data_start[], end[];
  GC_set_no_dls (1);
  GC_init ();
  GC_add_roots (data_start, end);
}

long
surviving_bytes (void)
{
  scribble ();
  GC_gcollect ();
  return (long)(GC_get_heap_size () - GC_get_free_bytes ());
}

void
check_equal (long got, long wanted, const char *what, int line)
{
  if (got == wanted)
    return;
  fprintf (stderr, "line %d: %s is %ld, not %ld\n", line, what, got, wanted);
  exit (EXIT_FAILURE);
}
