// A block may move only if it dies before its coroutine is suspended.
// flags: -std=c++20
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

#if __has_include(<coroutine>) && __cpp_impl_coroutine
#include <coroutine>

struct Numbers
{
  struct promise_type
  {
    long value;
    Numbers
    get_return_object ()
    {
      return { std::coroutine_handle<promise_type>::from_promise (*this) };
    }
    std::suspend_always
    initial_suspend ()
    {
      return {};
    }
    std::suspend_always
    final_suspend () noexcept
    {
      return {};
    }
    std::suspend_always
    yield_value (long next)
    {
      value = next;
      return {};
    }
    void
    return_void ()
    {
    }
    void
    unhandled_exception ()
    {
    }
  };
  std::coroutine_handle<promise_type> handle;
};

static NOINLINE long
square (long n)
{
  long *brief = new long[4](); // remark: becomes a local
  brief[opaque (1)] = n * n;
  n = brief[opaque (1)];
  delete[] brief;
  return n;
}

static Numbers
running_sums (long count)
{
  long *lasting = new long[4](); // never: local
  for (long n = 1; n <= count; n++)
    co_yield lasting[2] += square (n);
  delete[] lasting;
}

static Numbers
halves (long n)
{
  for (; n; n /= 2)
    co_yield n;
}

static NOINLINE long
sum_of_halves (long n)
{
  Numbers numbers = halves (n);
  long sum = 0;
  for (numbers.handle.resume (); !numbers.handle.done (); numbers.handle.resume ())
    sum += numbers.handle.promise ().value;
  numbers.handle.destroy ();
  return sum;
}

int
main ()
{
  CHECK_MOVED (sum_of_halves (opaque (20)), 38);
  Numbers sums = running_sums (3);
  long digits = 0;
  for (sums.handle.resume (); !sums.handle.done (); sums.handle.resume ())
    {
      digits = digits * 100 + sums.handle.promise ().value;
      scribble ();
    }
  sums.handle.destroy ();
  CHECK_EQUAL (digits, 10514);
  return 0;
}
#endif
