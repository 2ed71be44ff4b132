/* Writing the report.  The records are gathered in memory, and the file
   appears whole, by a rename, under a name that no other unit or partition
   has.  */

#include "report/report.h"

#include "obstack.h"
#include "opts.h"
#include "plugin.h"
#include "toplev.h"

static const char *report_folder;
static struct obstack records;

static void
put (const char *text)
{
  obstack_grow (&records, text, strlen (text));
}

/* Bytes from 128 on go through as they are, in whatever encoding names
   have.  */

static void
put_string (const char *text)
{
  put ("\"");
  for (; *text; text++)
    {
      char escape[sizeof "\\u0000"];
      snprintf (escape, sizeof escape, "\\u%04x", (unsigned char)*text);
      if (ISCNTRL (*text) || *text == '"' || *text == '\\')
        put (escape);
      else
        obstack_1grow (&records, *text);
    }
  put ("\"");
}

static void
put_key (const char *key)
{
  put (((char *)obstack_next_free (&records))[-1] == '{' ? "" : ",");
  put_string (key);
  put (":");
}

static void
put_text (const char *key, const char *text)
{
  if (!text)
    return;
  put_key (key);
  put_string (text);
}

static void
put_number (const char *key, double number)
{
  char text[32];
  snprintf (text, sizeof text, "%.15g", number);
  put_key (key);
  put (text);
}

static void
put_hash (const char *key, uint32_t hash)
{
  char text[sizeof "ffffffff"];
  snprintf (text, sizeof text, "%x", (unsigned)hash);
  put_text (key, text);
}

static char *
absolute_path (const char *path)
{
  return IS_ABSOLUTE_PATH (path) ? xstrdup (path)
                                 : concat (getpwd (), "/", path, NULL);
}

static void
put_place (location_t place)
{
  expanded_location where = expand_location (place);
  if (!where.file)
    return;
  char *path = absolute_path (where.file);
  put_text ("file", path);
  put_number ("line", where.line);
  put_number ("column", where.column);
  free (path);
}

static void
put_reason (int path)
{
  char *cause = describe_path_end (path);
  put_text ("reason", reason_name (path_last (path).reason));
  put_text ("cause", cause);
  free (cause);
  put_number ("lto_helps", could_link_time_help (path_last (path)));
  char *model = model_to_start_from (path_last (path));
  put_text ("model", model);
  free (model);
  put_key ("path");
  put ("[");
  const struct hop_list hops = path_hops (path);
  FOR_EACH_IN (hop, hops)
    {
      char *text = describe_hop (*hop);
      put (hop == hops.at ? "{" : ",{");
      put_text ("text", text);
      put_place (hop->place);
      put ("}");
      free (text);
    }
  put ("]");
}

/* Executions in a profiled run, or else GCC's guess for each call of the
   function.  */

static void
put_heat (profile_count count)
{
  if (profile_status_for_fn (cfun) == PROFILE_READ
      && count.ipa ().initialized_p ())
    put_number ("count", count.ipa ().to_gcov_type ());
  put_number ("frequency", frequency_of (count).to_double ());
}

void
record_decision (const struct subject *subject, const char *transformation,
                 const char *outcome, int path)
{
  put ("{");
  put_number ("version", REPORT_FORMAT_VERSION);
  put_place (place_of (subject).get_location_t ());
  put_text ("function", linker_name (current_function_decl));
  put_text ("kind", subject->noun ? subject->noun : "block from");
  put_text ("name", subject->name);
  put_text ("through", subject->callee);
  if (subject->bytes >= 0)
    put_number ("bytes", subject->bytes);
  if (subject->statement)
    put_heat (subject->count);

  if (!subject->noun)
    put_hash ("site", site_number (subject));
  if (subject->origin)
    put_hash ("origin", subject->origin);
  put_hash ("hash", rewrite_hash (subject));
  put_text ("transformation", transformation);
  put_text ("outcome", outcome);
  if (path)
    put_reason (path);
  put ("}\n");
}

void
record_model (const char *name, bool is_used)
{
  put ("{");
  put_number ("version", REPORT_FORMAT_VERSION);
  put_text ("kind", "model");
  put_text ("name", name);
  put_number ("used", is_used);
  put ("}\n");
}

char *
counts_path (void)
{
  char *folder = absolute_path (report_folder);
  return reconcat (folder, folder, "/counts", NULL);
}

static bool
make_folders (const char *path)
{
  char *prefix = xstrdup (path);
  for (char *slash = prefix; (slash = strchr (slash + 1, '/'));)
    {
      *slash = '\0';
      mkdir (prefix, 0777);
      *slash = '/';
    }
  free (prefix);
  return mkdir (path, 0777) == 0 || errno == EEXIST;
}

/* The name is the same in each build, so that a new report replaces the
   old.  */

static char *
report_path (void)
{
  const char *unit = aux_base_name ? aux_base_name : main_input_filename;
  unsigned hash = crc32_string (crc32_string (0, getpwd ()), unit);
  if (!in_lto_p)
    hash = crc32_string (hash, main_input_filename);
  return xasprintf ("%s/%.100s%s-%08x.jsonl", report_folder, lbasename (unit),
                    flag_generate_lto ? ".early" : "", hash);
}

static bool
write_file (const char *path)
{
  char *draft = xasprintf ("%s.%ld", path, (long)getpid ());
  size_t size = obstack_object_size (&records);
  FILE *file = fopen (draft, "wb");
  bool written
      = file && fwrite (obstack_base (&records), 1, size, file) == size;
  written &= file && fclose (file) == 0;
  written = written && rename (draft, path) == 0;
  int cause = errno;
  if (!written)
    unlink (draft);
  free (draft);
  errno = cause;
  return written;
}

static void
finish_report (void *, void *)
{
  if (flag_wpa || flag_compare_debug || seen_error () || is_twin ())
    return;
  char *path = report_path ();
  if (!make_folders (report_folder) || !write_file (path))
    error_at (UNKNOWN_LOCATION, "memopt: cannot write the report %qs: %m",
              path);
  free (path);
}

void
start_report (const char *plugin_name, const char *folder)
{
  if (!report_folder)
    {
      gcc_obstack_init (&records);
      register_callback (plugin_name, PLUGIN_FINISH_UNIT, finish_report, NULL);
    }
  report_folder = folder;
}

bool
is_reporting (void)
{
  return report_folder;
}
