#include "config.h"

#include "readers/timemory/gn-timemory-metadata.h"

#include "io/parsers/gn-date.h"
#include "io/parsers/gn-json.h"
#include "readers/common/gn-json-values.h"
#include "readers/timemory/gn-timemory-job.h"

/* Moves into the object under @key, or under the first key if that is NULL. */
static gboolean
enter_member (GnJson *json, const char *key)
{
  while (gn_json_next_member (json))
    if (key == NULL || gn_json_key_is (json, key))
      return gn_json_enter_object (json);
  return FALSE;
}

/* Returns: (transfer full) (nullable) */
static GDateTime *
read_launch (GnSource *source)
{
  g_autoptr (GnJson) json = gn_json_new (source);
  g_autofree char *day = NULL;
  g_autofree char *time = NULL;
  g_autofree char *text = NULL;

  if (!gn_json_enter_object (json) || !enter_member (json, NULL) ||
      !enter_member (json, "metadata") || !enter_member (json, "info"))
    return NULL;
  while (gn_json_next_member (json))
    if (day == NULL && gn_json_key_is (json, "LAUNCH_DATE"))
      day = gn_json_dup_scalar (json);
    else if (time == NULL && gn_json_key_is (json, "LAUNCH_TIME"))
      time = gn_json_dup_scalar (json);
  text = g_strjoin (" ", day, time, NULL);
  return gn_parse_date (text);
}

/* Returns: whether the file called @basename beside @profile is a job's description */
static gboolean
read_file (GnJob *job, GnEntry *profile, const char *basename, GnRun *run)
{
  g_autoptr (GFile) folder = g_file_get_parent (profile->file);
  g_autoptr (GFile) file = g_file_get_child (folder, basename);
  g_autoptr (GnEntry) entry = gn_entry_new_for_input (file, job->encoding, job->cancellable);
  g_autoptr (GnSource) source = NULL;
  g_autoptr (GDateTime) date = NULL;

  gn_entry_sniff (entry);
  if (entry->state != GN_ENTRY_COMPANION)
    return FALSE;
  source = gn_entry_open (entry);
  /* Only the date is wanted. */
  gn_source_set_lenient (source, TRUE);
  date = read_launch (source);
  gn_run_set_date (run, date);
  g_ptr_array_add (job->beside, g_object_ref (file));
  return TRUE;
}

void
gn_timemory_read_date (GnJob *job, GnEntry *profile, GnRun *run)
{
  guint64 number = gn_timemory_get_file_number (profile);
  g_autofree char *prefix = gn_timemory_dup_file_prefix (profile);
  g_autofree char *numbered = NULL;
  g_autofree char *plain = NULL;

  /* A file that was renamed may have been moved too, and lie beside another job's metadata. */
  if (prefix == NULL)
    return;
  numbered = g_strdup_printf ("%smetadata-%" G_GUINT64_FORMAT ".json", prefix, number);
  plain = g_strconcat (prefix, "metadata.json", NULL);
  if (number == GN_TIMEMORY_NO_NUMBER || !read_file (job, profile, numbered, run))
    read_file (job, profile, plain, run);
}
