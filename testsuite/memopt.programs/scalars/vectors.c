/* A small array in a vector register, on a target that can index one.  */
// remarks: host

#include "check.h"

#ifdef __x86_64__
#define WITH_VECTORS __attribute__ ((noipa, target ("avx2")))
#define HAS_VECTORS __builtin_cpu_supports ("avx2")
#else
#define WITH_VECTORS __attribute__ ((noipa))
#define HAS_VECTORS 1
#endif

struct quad
{
  float v[4];
};

static WITH_VECTORS float
replace (struct quad *to, const struct quad *from, int i, int k, float x)
{
  struct quad q = *from; // remark: kept in a vector register
  q.v[i] = x;
  q.v[0] += 1;
  *to = q;
  return q.v[k];
}

static WITH_VECTORS float
never_read_whole (const struct quad *from, int i, int k, float x)
{
  struct quad q = *from; // never: vector
  q.v[i] = x;
  return q.v[k];
}

struct links
{
  struct links *to[4];
};

static WITH_VECTORS long
points_to_itself (const struct links *links, int i)
{
  return links->to[i]->to[i] == links->to[i];
}

static WITH_VECTORS long
holds_its_own_address (struct links *to, int i)
{
  struct links links = { { NULL } }; // never: vector
  links.to[i] = &links;
  *to = links;
  return opaque (points_to_itself (to, i));
}

struct __attribute__ ((scalar_storage_order ("big-endian"))) packet
{
  uint32_t words[4];
};

static WITH_VECTORS void
set_big_endian (unsigned char *bytes, int i, uint32_t word)
{
  struct packet packet;
  memcpy (&packet, bytes, sizeof packet);
  packet.words[i] = word;
  memcpy (bytes, &packet, sizeof packet);
}

static void
check_refusals (void)
{
  struct links links;
  unsigned char bytes[16] = "";
  scribble ();
  CHECK (holds_its_own_address (&links, 1));
  set_big_endian (bytes, 1, 0x01020304);
  CHECK (memcmp (bytes + 4, "\1\2\3\4", 4) == 0);
}

int
main (void)
{
  if (HAS_VECTORS)
    check_refusals ();
  struct quad from = { { 1, 2, 3, 4 } }, to;
  for (int i = 0; HAS_VECTORS && i < 4; i++)
    for (int k = 0; k < 4; k++)
      {
        int wanted = k == i ? 9 : k + 1;
        CHECK_EQUAL (replace (&to, &from, i, k, 9), wanted + !k);
        CHECK_EQUAL (to.v[k], wanted + !k);
        CHECK_EQUAL (never_read_whole (&from, i, k, 9), wanted);
      }
  return 0;
}
