/* A service's loop: print each record, parse it, and print a reply.  */

#include "cJSON.h"

#include <stdio.h>

static void
serve (const cJSON *record)
{
  char *wire = cJSON_PrintUnformatted (record);
  cJSON *request = cJSON_Parse (wire), *reply = cJSON_CreateObject ();
  cJSON_AddStringToObject (
      reply, "who",
      cJSON_GetStringValue (cJSON_GetObjectItem (request, "name")));
  cJSON_AddNumberToObject (reply, "fields", cJSON_GetArraySize (request));
  char *answer = cJSON_PrintUnformatted (reply);
  puts (answer);
  cJSON_free (answer);
  cJSON_free (wire);
  cJSON_Delete (reply);
  cJSON_Delete (request);
}

int
main (void)
{
  static char text[1 << 21];
  if (!fread (text, 1, sizeof text - 1, stdin))
    return 1;
  cJSON *all = cJSON_Parse (text);
  for (const cJSON *record = all->child->child; record; record = record->next)
    serve (record);
  cJSON_Delete (all);
  return 0;
}
