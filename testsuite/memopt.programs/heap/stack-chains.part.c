/* A library that calls back.  */

struct handlers
{
  long (*element) (long depth);
};

long
parse_elements (const struct handlers *handlers, long depth)
{
  return depth ? handlers->element (depth - 1) : 0;
}
