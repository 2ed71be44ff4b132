/* Two copies of this would define the symbol twice.  */
inline __attribute__ ((noinline)) long
probed (const long *cell)
{
  __asm__ volatile(".globl probe_point\nprobe_point:");
  return *cell;
}
