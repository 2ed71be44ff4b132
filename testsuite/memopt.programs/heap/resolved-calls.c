/* A call through a pointer is resolved where it is made, if a caller knows all its targets.  */

#include "check.h"

struct ray
{
  long from, to;
};

struct scene
{
  long (*hit) (struct ray *);
  long light;
};

static long
hit_near (struct ray *ray)
{
  return ray->from;
}

static long
hit_far (struct ray *ray)
{
  return ray->to;
}

static long
hit_and_keep (struct ray *ray)
{
  if (ray->from == 5)
    keep (ray);
  return 1;
}

static inline struct ray *
new_ray (long from)
{
  struct ray *ray = GC_malloc (sizeof *ray); // remark: becomes a local
  *ray = (struct ray){ from, 2 };
  return ray;
}

NOINLINE void
render (struct scene *scene, long rays)
{
  for (long i = 0; i < rays; i++)
    scene->light += scene->hit (new_ray (i)); // remark: has known targets
}

NOINLINE long
with_known_targets (long is_far)
{
  struct scene scene = { is_far ? hit_far : hit_near, 0 };
  render (&scene, opaque (5000));
  return scene.light;
}

/* The original still serves a caller with another target.  */
NOINLINE long
with_any_target (long (*hit) (struct ray *))
{
  struct scene scene = { hit, 0 };
  keep (&scene);
  render (&scene, opaque (5000));
  return scene.light;
}

NOINLINE void
shine (struct scene *scene, long rays)
{
  for (long i = 0; i < rays; i++)
    scene->light += scene->hit (new_ray (i));
}

/* This one has a target of its own, which its caller's graph does not show.  */
NOINLINE void
shine_twice (struct scene *scene)
{
  struct scene own = { hit_and_keep, 0 };
  shine (scene, opaque (10));
  shine (&own, opaque (10));
  scene->light += own.light;
}

NOINLINE long
with_a_target_on_the_way (void)
{
  struct scene scene = { hit_near, 0 };
  shine_twice (&scene);
  return scene.light;
}

NOINLINE void
glow (struct scene *scene, long rays)
{
  for (long i = 0; i < rays; i++)
    scene->light += scene->hit (new_ray (i)); // never: method
}

long (*shared_hit) (struct ray *) = hit_and_keep;

NOINLINE void
glow_twice (struct scene *scene)
{
  struct scene own = { shared_hit, 0 };
  glow (scene, opaque (10));
  glow (&own, opaque (10));
  scene->light += own.light;
}

NOINLINE long
with_an_unknown_target_on_the_way (void)
{
  struct scene scene = { hit_near, 0 };
  glow_twice (&scene);
  return scene.light;
}

static void
check_kept_ray (void)
{
  scribble ();
  CHECK_EQUAL (((struct ray *)kept ())->from, 5);
}

int
main (void)
{
  CHECK_MOVED (with_known_targets (opaque (0)), 5000L * 4999 / 2);
  CHECK_MOVED (with_known_targets (opaque (1)), 10000);
  CHECK_STAYS (with_any_target (shared_hit), 5000);
  check_kept_ray ();
  CHECK_STAYS (with_a_target_on_the_way (), 55);
  check_kept_ray ();
  CHECK_STAYS (with_an_unknown_target_on_the_way (), 55);
  check_kept_ray ();
  return 0;
}
