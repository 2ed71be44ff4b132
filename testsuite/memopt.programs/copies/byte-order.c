/* A memcpy between storage orders is what swaps the bytes, so it must stay.  */
// flags: -Wno-scalar-storage-order

#include "check.h"

#define ISOLATED __attribute__ ((noipa))

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define FOREIGN __attribute__ ((scalar_storage_order ("little-endian")))
#else
#define FOREIGN __attribute__ ((scalar_storage_order ("big-endian")))
#endif

struct native
{
  uint32_t magic, words[19];
};

struct FOREIGN foreign
{
  uint32_t magic, words[19];
};

static ISOLATED uint32_t
read_as_native (const struct native *from, int i)
{
  struct native copy;
  memcpy (&copy, from, sizeof copy); // remark: is read from where it was copied
  return copy.magic + copy.words[i];
}

static ISOLATED uint32_t
read_as_foreign (struct native *from, int i, uint32_t magic)
{
  struct foreign copy;
  from->magic = magic;
  memcpy (&copy, from, sizeof copy);
  return copy.magic + copy.words[i];
}

static ISOLATED uint32_t
constant_read_as_foreign (int i)
{
  static const struct native header = { 0x01020304, { 0 } };
  struct foreign copy;
  memcpy (&copy, &header, sizeof copy);
  return copy.magic + copy.words[i];
}

int
main (void)
{
  struct native header = { 0x01020304, { 0 } };
  CHECK_EQUAL (read_as_native (&header, 1), 0x01020304);
  CHECK_EQUAL (read_as_foreign (&header, 1, 0x01020304), 0x04030201);
  CHECK_EQUAL (constant_read_as_foreign (1), 0x04030201);
}
