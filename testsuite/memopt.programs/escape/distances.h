/* A library of a third party, in a system header.  */

#pragma GCC system_header

static inline char *
moved_along (char *cursor, const char *old, const char *moved)
{
  return cursor + (moved - old);
}
