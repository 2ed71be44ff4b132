/* The table of models: those built in, and then those of the user's files.  */

#include "models/models.h"

/* The files in config/, as strings.  */
static const char *const built_in_texts[] = {
#include "built-in-models.inc"
};

/* The files in config/libraries/, which count only when they are asked for. */
static const struct
{
  const char *name, *text;
} libraries[] = {
#include "library-models.inc"
};

static model_list models;
static bool has_annotations, has_quoted_names;
static vec<std::pair<int, int>> users_indices; /* Those of each file.  */
static hash_map<nofree_string_hash, int> *index_by_name;

static void
index_models (int first)
{
  for (int i = first; i < models.count; i++)
    {
      index_by_name->put (models.at[i].name, i);
      has_annotations |= is_annotated (&models.at[i]);
      has_quoted_names |= *models.at[i].name == '\'';
    }
}

static void
load_built_in_models (void)
{
  if (index_by_name)
    return;
  index_by_name = new hash_map<nofree_string_hash, int> (512);
  struct model_error mistake;
  for (const char *text : built_in_texts)
    if (!parse_models (text, strlen (text), &models, &mistake))
      error ("memopt: built-in model, line %d: %s", mistake.line,
             mistake.message);
  FOR_EACH_IN (model, models)
    model->built_in = true;
  index_models (0);
}

/* The text of the library that is called NAME, unless there is such a file. */

static const char *
library_text (const char *name)
{
  for (const auto &library : libraries)
    if (strcmp (library.name, name) == 0 && access (name, F_OK) != 0)
      return library.text;
  return NULL;
}

bool
add_model_file (const char *path)
{
  const char *text = library_text (path);
  load_built_in_models ();
  int first = models.count;
  struct model_error mistake;
  if (text ? parse_models (text, strlen (text), &models, &mistake)
           : read_models (path, &models, &mistake))
    {
      if (!text)
        users_indices.safe_push ({ first, models.count });
      index_models (first);
      return true;
    }
  if (mistake.line)
    error ("memopt: %s:%d: %s", path, mistake.line, mistake.message);
  else
    error ("memopt: cannot read the model file %qs: %s", path,
           mistake.message);
  return false;
}

const struct model *
line_for (tree function)
{
  load_built_in_models ();
  const int *index = index_by_name->get (linker_name (function));
  if (!index && has_quoted_names && user_name (function))
    index = index_by_name->get (
        ACONCAT (("'", user_name (function), "'", NULL)));
  return index ? &models.at[*index] : NULL;
}

/* The files are all read before the first question.  */

const vec<const struct model *> &
users_models (void)
{
  static vec<const struct model *> list;
  for (; !users_indices.is_empty (); users_indices.pop ())
    for (int i = users_indices.last ().first; i < users_indices.last ().second;
         i++)
      if (*index_by_name->get (models.at[i].name) == i)
        list.safe_push (&models.at[i]);
  return list;
}

const struct model *
users_line_named (const char *name)
{
  for (const struct model *model : users_models ())
    if (name && strcmp (model->name, name) == 0)
      return model;
  return NULL;
}

const struct model *
annotations_of (tree function)
{
  return has_annotations ? line_for (function) : NULL;
}
