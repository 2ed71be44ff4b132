/* The model of Guile, against that library.  A continuation that is re-entered puts back the stack as it was, but not the heap.  */
// arguments: model=guile
// libraries: -lguile-3.0
// needs: host

#include "check.h"

typedef void *SCM;
void *scm_gc_malloc (size_t size, const char *what);
char *scm_gc_strdup (const char *text, const char *what);
void scm_gc_free (void *block, size_t size, const char *what);
void *scm_with_guile (void *(*body) (void *), void *data);
SCM scm_c_define_gsubr (const char *name, int required, int optional, int rest, SCM (*function) (SCM));
SCM scm_c_eval_string (const char *text);
SCM scm_call_0 (SCM thunk);

static long seen;

static NOINLINE long
uninterrupted (size_t size, const char *source, long index)
{
  char *zeros = scm_gc_malloc (size, "test");  // remark: frame's region
  char *text = scm_gc_strdup (source, "test"); // remark: frame's region
  long result = zeros[index - 1] + text[index];
  scm_gc_free (text, 4, "test");
  return result;
}

static NOINLINE long
next (long *counter)
{
  return ++*counter;
}

static SCM
count_returns (SCM thunk)
{
  long *ours = scm_gc_malloc (sizeof *ours, "test"); // remark: a continuation may be captured
  long *boehms = GC_MALLOC (sizeof *boehms);         // remark: a continuation may be captured
  scm_call_0 (thunk);
  seen = next (ours) * 10 + next (boehms);
  return thunk;
}

static void *
run (void *unused)
{
  size_t before = GC_get_total_bytes ();
  for (int i = 0; i < 1000; i++)
    CHECK_EQUAL (uninterrupted (opaque (i % 64), (const char *)opaque ((long)"abc"), opaque (1)), 'b');
  CHECK_EQUAL (GC_get_total_bytes () > before, EITHER (0, 1));

  scm_c_define_gsubr ("count-returns", 1, 0, 0, count_returns);
  scm_c_eval_string ("(let ((again #f) (round 0))"
                     "  (count-returns (lambda () (call/cc (lambda (here) (set! again here)))))"
                     "  (set! round (+ round 1))"
                     "  (if (< round 3) (again #f)))");
  CHECK_EQUAL (seen, 33);
  return unused;
}

int
main (void)
{
  return scm_with_guile (run, NULL) != NULL;
}
