/* The wording of remarks, and the hash that names a rewrite.  */

#include "report/remarks.h"

#include "report/records.h"
#include "ir/warnings.h"

#include "context.h"
#include "pretty-print.h"

/* The reasons up to this one are hops; the rest are whole clauses.  */
#define LAST_HOP REASON_SHARED_GROWTH

static bool is_muted;

void
mute_remarks (bool muted)
{
  is_muted = muted;
}

static bool
is_heard (void)
{
  return dump_enabled_p () && !is_muted;
}

bool
is_anyone_listening (void)
{
  return dump_enabled_p () || is_reporting ();
}

bool
are_verdicts_wanted (void)
{
  const dump_file_info *dump
      = g->get_dumps ()->get_dump_file_info (current_pass->static_pass_number);
  return dump_enabled_p () && dump && (dump->alt_flags & MSG_NOTE);
}

const char *
user_name (tree decl)
{
  decl = DECL_ORIGIN (decl);
  if (!DECL_NAME (decl) || (VAR_P (decl) && DECL_ARTIFICIAL (decl)))
    return NULL;
  const char *name = IDENTIFIER_POINTER (DECL_NAME (decl));
  if (TREE_CODE (decl) == FUNCTION_DECL)
    name = lang_hooks.decl_printable_name (decl, 0);
  if (startswith (name, "__builtin_"))
    name += strlen ("__builtin_");
  /* Identifiers are collected once nothing refers to them.  */
  static hash_map<nofree_string_hash, const char *> copies;
  if (const char **known = copies.get (name))
    return *known;
  const char *copy = path_subject (name, strlen (name));
  copies.put (copy, copy);
  return copy;
}

struct subject
local_subject (tree variable, gimple *statement)
{
  const char *name = user_name (variable);
  return { statement,
           name,
           NULL,
           DECL_SOURCE_LOCATION (variable),
           size_of_type (TREE_TYPE (variable)),
           name ? "local" : "temporary" };
}

struct subject
call_subject (gcall *call)
{
  tree callee = gimple_call_fndecl (call);
  return { call, callee ? user_name (callee) : NULL,
           NULL, gimple_location (call),
           -1,   callee ? "call of" : "call" };
}

static uint32_t
hash_place (location_t place, uint32_t hash)
{
  expanded_location where = expand_location (place);
  hash = crc32_string (hash, where.file ? lbasename (where.file) : "");
  return crc32_unsigned (crc32_unsigned (hash, where.line), where.column);
}

uint32_t
rewrite_hash (const struct subject *subject)
{
  uint32_t hash = crc32_string (0, subject->name ? subject->name : "");
  hash = hash_place (DECL_SOURCE_LOCATION (current_function_decl), hash);
  if (subject->call)
    hash = hash_place (gimple_location (subject->call), hash);
  return hash_place (subject->location, hash);
}

int
refusal_by_settings (const struct subject *subject,
                     enum transformation transformation)
{
  if (settings.disabled[transformation])
    return path_new (REASON_DISABLED, UNKNOWN_LOCATION,
                     transformation_name (transformation));
  if (settings.bisecting && !bisect_selects (rewrite_hash (subject)))
    return path_new (REASON_BISECTED, UNKNOWN_LOCATION, NULL);
  return NO_PATH;
}

static void
print_place (pretty_printer *text, location_t place)
{
  expanded_location where = expand_location (place);
  if (where.file)
    pp_printf (text, " (%s:%d)", lbasename (where.file), where.line);
}

static void
print_subject (pretty_printer *text, const struct subject *subject)
{
  pp_string (text, "memopt: ");
  if (subject->bytes >= 0)
    {
      pp_wide_integer (text, subject->bytes);
      pp_string (text, "-byte ");
    }
  pp_string (text, subject->noun ? subject->noun : "block from");
  if (subject->name)
    pp_printf (text, " '%s'", subject->name);
  if (subject->callee)
    {
      print_place (text, subject->location);
      pp_printf (text, " through '%s'", subject->callee);
    }
}

static void
print_hop (pretty_printer *text, struct hop hop)
{
  const char *wording = reason_text (hop.reason);
  const char *gap = strstr (wording, "%s");
  if (!gap)
    {
      pp_string (text, wording);
      return;
    }
  pp_append_text (text, wording, gap);
  if (hop.subject)
    pp_printf (text, "'%s'", hop.subject);
  else
    pp_string (text,
               hop.reason == REASON_STORED ? "another object" : "a function");
  pp_string (text, gap + strlen ("%s"));
}

static void
emit (dump_flags_t kind, dump_user_location_t place, pretty_printer *text)
{
  dump_printf_loc (kind | MSG_PRIORITY_USER_FACING, place, "%s\n",
                   pp_formatted_text (text));
}

/* If STATEMENT was inlined from a system header, where the user's code calls
   that.  */

static location_t
users_call_of (const gimple *statement)
{
  if (!in_system_header_at (gimple_location (statement)))
    return UNKNOWN_LOCATION;
  for (tree scope = gimple_block (statement);
       scope && TREE_CODE (scope) == BLOCK; scope = BLOCK_SUPERCONTEXT (scope))
    if (inlined_function_outer_scope_p (scope)
        && !in_system_header_at (BLOCK_SOURCE_LOCATION (scope)))
      return BLOCK_SOURCE_LOCATION (scope);
  return UNKNOWN_LOCATION;
}

dump_user_location_t
place_of (const struct subject *subject)
{
  if (location_t call
      = subject->call ? users_call_of (subject->call) : UNKNOWN_LOCATION)
    return dump_user_location_t::from_location_t (call);
  if (subject->call
      && LOCATION_LOCUS (gimple_location (subject->call)) != UNKNOWN_LOCATION)
    return subject->call;
  if (subject->noun && LOCATION_LOCUS (subject->location) != UNKNOWN_LOCATION)
    return dump_user_location_t::from_location_t (subject->location);
  return dump_user_location_t::from_function_decl (current_function_decl);
}

void
remark_done (const struct subject *subject, enum transformation transformation,
             const char *outcome)
{
  note_rewrite ();
  statistics_counter_event (cfun, transformation_name (transformation), 1);
  if (is_reporting () && !is_muted)
    report_decision (subject, transformation_name (transformation), outcome,
                     NO_PATH);
  if (!is_heard ())
    return;
  pretty_printer text;
  print_subject (&text, subject);
  pp_printf (&text, " %s", outcome);
  if (settings.bisecting)
    pp_printf (&text, " [bisect=%x]", (unsigned)rewrite_hash (subject));
  emit (MSG_OPTIMIZED_LOCATIONS, place_of (subject), &text);
}

static void
explain (const struct subject *subject, int path)
{
  dump_user_location_t place = place_of (subject);
  for (; path != NO_PATH; path = path_first (path).next)
    {
      struct hop hop = path_first (path);
      if (LOCATION_LOCUS (hop.place) != UNKNOWN_LOCATION)
        place = dump_user_location_t::from_location_t (hop.place);
      pretty_printer text;
      pp_string (&text, "memopt:   ");
      print_hop (&text, hop);
      emit (MSG_MISSED_OPTIMIZATION, place, &text);
    }
}

/* Whether the last hop of PATH happens to a container of the object.  */

static bool
ends_at_container (int path)
{
  if (path_last (path).reason == REASON_READ_AS_DATA)
    return false;
  for (; path_first (path).next != NO_PATH; path = path_first (path).next)
    if (path_first (path).reason == REASON_STORED)
      return true;
  return false;
}

static void
print_path_end (pretty_printer *text, int path)
{
  struct hop last = path_last (path);
  if (last.reason <= LAST_HOP)
    pp_string (text,
               ends_at_container (path) ? "what holds it is " : "it is ");
  print_hop (text, last);
  print_place (text, last.place);
}

char *
describe_path_end (int path)
{
  pretty_printer text;
  print_path_end (&text, path);
  return xstrdup (pp_formatted_text (&text));
}

char *
describe_hop (struct hop hop)
{
  pretty_printer text;
  print_hop (&text, hop);
  return xstrdup (pp_formatted_text (&text));
}

void
remark_missed (const struct subject *subject, const char *outcome, int path)
{
  if (is_reporting () && !is_muted)
    report_decision (subject, NULL, outcome, path);
  if (!is_heard ())
    return;
  pretty_printer text;
  print_subject (&text, subject);
  pp_printf (&text, " %s:", outcome);
  pp_space (&text);
  print_path_end (&text, path);
  emit (MSG_MISSED_OPTIMIZATION, place_of (subject), &text);
  if (settings.explain && path_last (path).reason <= LAST_HOP)
    explain (subject, path);
}

/* The refusals in the functions that must not use the heap.  */
struct refused_site
{
  unsigned function;
  location_t place;
  int path;
};

static auto_vec<struct refused_site> refused_sites;

int
refusal_at (location_t place)
{
  for (struct refused_site site : refused_sites)
    if (site.function == DECL_UID (current_function_decl)
        && site.place == LOCATION_LOCUS (place))
      return site.path;
  return NO_PATH;
}

void
remark_refused (const struct subject *subject, int path)
{
  if (has_attribute (current_function_decl, NO_HEAP_ATTRIBUTE))
    refused_sites.safe_push (
        { DECL_UID (current_function_decl),
          LOCATION_LOCUS (gimple_location (subject->call)), path });
  remark_missed (subject, "stays on the heap", path);
}

bool
announce (const struct subject *subject, enum transformation transformation,
          const char *outcome)
{
  int refusal = refusal_by_settings (subject, transformation);
  if (refusal)
    remark_missed (subject, "is left alone", refusal);
  else
    remark_done (subject, transformation, outcome);
  return !refusal;
}

static void
remark (dump_flags_t kind, const struct subject *subject,
        const char *predicate)
{
  if (!is_heard ())
    return;
  pretty_printer text;
  print_subject (&text, subject);
  pp_printf (&text, " %s", predicate);
  emit (kind, place_of (subject), &text);
}

void
remark_aside (const struct subject *subject, const char *text)
{
  remark (MSG_MISSED_OPTIMIZATION, subject, text);
}

void
remark_verdict (const struct subject *subject, const char *verdict)
{
  remark (MSG_NOTE, subject, verdict);
}
