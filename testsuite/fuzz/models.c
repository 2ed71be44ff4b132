/* The model parser, for libFuzzer.  */

#include "models/model.h"

#include <stdlib.h>

/* A mistake has a message, and leaves no model behind.  */
int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  model_list models = { 0 };
  struct model_error error = { 0 };
  if (!parse_models ((const char *)data, size, &models, &error)
      && (models.count || !error.message[0]))
    abort ();
  truncate_models (&models, 0);
  free (models.at);
  return 0;
}
