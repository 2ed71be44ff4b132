/* A pointer to one of two fields leaves the other fields apart.  */
// plain: @DIR@/../../support/count-manual.c

#include "check.h"

// NOLINTBEGIN(clang-analyzer-unix.Malloc,clang-analyzer-core.NullDereference)

struct branch
{
  long key;
  struct branch *left, *right;
};

static inline __attribute__ ((always_inline)) struct branch **
place_for (struct branch **place, long key)
{
  while (*place)
    place = key < (*place)->key ? &(*place)->left : &(*place)->right;
  return place;
}

static NOINLINE long
own_tree (long count)
{
  struct branch *root = NULL;
  for (long i = 0; i < count; i++)
    {
      struct branch *leaf = calloc (1, sizeof *leaf); // remark: region
      leaf->key = opaque (i * 7 % 5);
      *place_for (&root, leaf->key) = leaf;
    }
  return root ? root->right->left->key : -1;
}

static struct branch outside;

static NOINLINE long
grafted_tree (long count)
{
  struct branch *root = NULL;
  for (long i = 0; i < count; i++)
    {
      struct branch *leaf = calloc (1, sizeof *leaf); // remark: stays on the
      leaf->key = opaque (i * 7 % 5);
      leaf->right = i ? NULL : &outside;
      *place_for (&root, leaf->key) = leaf;
    }
  return 0;
}

int
main (void)
{
  CHECK_CALL (own_tree (opaque (5)), 1, 5, 0);
  CHECK_CALL (grafted_tree (opaque (5)), 0, 5, 5);
  CHECK_EQUAL (outside.right->left->key, 1);
  return 0;
}

// NOLINTEND(clang-analyzer-unix.Malloc,clang-analyzer-core.NullDereference)
