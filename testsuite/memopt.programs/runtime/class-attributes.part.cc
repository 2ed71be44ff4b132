// Built without the plugin.

#include "class-attributes.part.h"
#include "check.h"

Middle::Middle (long *retained, long *borrowed)
{
  *retained += *borrowed;
  keep (retained);
}
