#include "unit.h"

#include "support/settings.h"
#include "support/paths.h"

#include <stdlib.h>
#include <string.h>

static bool
rejects (char *wrong, const char *wanted)
{
  bool same = wrong && strcmp (wrong, wanted) == 0;
  free (wrong);
  return same;
}

static void
sizes_are_decimal_and_bounded (void)
{
  unsigned bytes = 1;
  EXPECT (!parse_number ("16777216", MAX_STACK_SETTING, &bytes)
          && bytes == MAX_STACK_SETTING);
  EXPECT (rejects (parse_number ("16777217", MAX_STACK_SETTING, &bytes),
                   "16777217"));
  EXPECT (rejects (parse_number ("0x10", MAX_STACK_SETTING, &bytes), "0x10"));
  EXPECT (rejects (parse_number ("", MAX_STACK_SETTING, &bytes), ""));
}

static void
bisect_takes_hashes_and_ranges (void)
{
  EXPECT (bisect_selects (5));
  EXPECT (!parse_bisect ("1F,100-1ff"));
  EXPECT (bisect_selects (0x1F) && bisect_selects (0x1FF));
  EXPECT (!bisect_selects (5) && !bisect_selects (0x200));
  EXPECT (rejects (parse_bisect ("1,2-,3"), "2-"));
  EXPECT (rejects (parse_bisect ("100000000"), "100000000"));
}

static void
a_long_path_keeps_both_ends (void)
{
  int path = path_new (REASON_KEPT, 1000, NULL);
  for (unsigned place = 1; place <= 100; place++)
    path = path_join (path_new (REASON_PASSED, place, NULL), path);
  const struct hop_list hops = path_hops (path);
  EXPECT (hops.count == MAX_HOPS && hops.at[0].place == 100);
  EXPECT (hops.at[MAX_HOPS - 1].place == 1000);
  EXPECT (path_last (path_conclude (path, REASON_ASSEMBLY)).reason
          == REASON_ASSEMBLY);
  EXPECT (path_last (path).reason == REASON_KEPT);
}

void
test_settings (void)
{
  RUN (sizes_are_decimal_and_bounded);
  RUN (bisect_takes_hashes_and_ranges);
  RUN (a_long_path_keeps_both_ends);
}
