/* A caller that the link-time optimizer does not see.  */

void setter_for_others (void (*put) (void *));

void
have_hooks_set (void (*put) (void *))
{
  setter_for_others (put);
}
