/* Takes the place of the weak instance in d-templates.d.  */

long
replaceable (const long *value)
{
  return 2 * *value;
}
