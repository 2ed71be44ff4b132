long by_name (long depth);

static long (*handler) (long);

long
call_by_name (long depth)
{
  return depth ? by_name (depth - 1) : 0;
}

void
set_handler (long (*function) (long))
{
  handler = function;
}

long
call_handler (long depth)
{
  return depth ? handler (depth - 1) : 0;
}

long
twice (long value)
{
  return 2 * value;
}
