#include "config.h"

#include "readers/gn-plan.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"

/* Progress is reported in at most this many steps. */
#define N_STEPS 500
/* Of one job, which may have thousands of files. */
#define MAX_DAMAGE_WARNINGS 5

struct _GnPlan
{
  GPtrArray *jobs;
  GnLoadOptions *options;
  GnEncoding *encoding;
  GCancellable *cancellable;

  GMutex mutex; /* guards the jobs' warnings, the calls of @progress, and what follows */
  GnProgressFunc progress;
  gpointer progress_data;
  guint64 total_bytes, done_bytes, next_report;
};

static void
job_free (gpointer data)
{
  GnJob *self = data;

  g_free (self->source);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->beside);
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->failures);
  g_ptr_array_unref (self->damage_warnings);
  g_clear_error (&self->error);
  g_clear_object (&self->unmapped);
  g_free (self);
}

GnJob *
gn_plan_add_job (GnPlan *self, const GnReader *reader, const char *source)
{
  GnJob *job = g_new0 (GnJob, 1);

  job->reader = reader;
  job->source = g_strdup (source);
  job->files = g_ptr_array_new ();
  job->beside = g_ptr_array_new_with_free_func (g_object_unref);
  job->options = self->options;
  job->encoding = self->encoding;
  job->cancellable = self->cancellable;
  job->failures = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  job->plan = self;
  job->damage_warnings = g_ptr_array_new_with_free_func (g_free);
  job->runs = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (self->jobs, job);
  return job;
}

void
gn_job_claim (GnJob *self, GnEntry *file)
{
  g_return_if_fail (file->job == NULL);

  file->job = self;
  g_ptr_array_add (self->files, file);
  self->plan->total_bytes += file->size;
}

GnJob *
gn_plan_add_group (GnPlan *self, const GnReader *reader, const char *source, GPtrArray *files)
{
  GnJob *job = gn_plan_add_job (self, reader, source);

  for (guint i = 0; i < files->len; i++)
    gn_job_claim (job, g_ptr_array_index (files, i));
  return job;
}

static void
progress_cb (GnSource *source, gsize bytes, gpointer data)
{
  GnPlan *self = data;

  g_mutex_lock (&self->mutex);
  /* A file may have grown since it was measured. */
  self->done_bytes = MIN (self->done_bytes + bytes, self->total_bytes);
  if (self->done_bytes >= self->next_report)
    {
      self->next_report = MIN (self->done_bytes + self->total_bytes / N_STEPS, self->total_bytes);
      self->progress ((double) self->done_bytes / MAX (self->total_bytes, 1),
                      gn_source_get_name (source), self->progress_data);
    }
  g_mutex_unlock (&self->mutex);
}

static void
damage_cb (GnSource *source, GnDamage damage, guint64 line, gpointer data)
{
  static const char *const causes[GN_N_DAMAGES] = {
    N_ ("The last line has no end, so the file may be cut short"),
    N_ ("The line holds zero bytes, so a part of the file may be lost"),
  };
  GnJob *job = data;

  g_mutex_lock (&job->plan->mutex);
  job->has_zeros |= damage == GN_DAMAGE_ZEROS;
  g_ptr_array_add (job->damage_warnings,
                   gn_input_message (gn_source_get_name (source), line, _ (causes[damage])));
  g_mutex_unlock (&job->plan->mutex);
}

GnSource *
gn_job_open (GnJob *self, GnEntry *file)
{
  GnSource *source = gn_entry_open (file);

  gn_source_set_damage_func (source, damage_cb, self);
  if (self->plan->progress != NULL)
    gn_source_set_progress (source, progress_cb, self->plan);
  return source;
}

GnRun *
gn_job_add_run (GnJob *self)
{
  GnRun *run = gn_run_new (self->reader->id, self->source);

  g_ptr_array_add (self->runs, run);
  return run;
}

void
gn_run_warn_at (GnRun *run, const char *name, guint64 line, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (gn_run_get_warnings (run), gn_input_message (name, line, cause));
}

static void
sniff_cb (guint index, gpointer entries)
{
  GnEntry *entry = g_ptr_array_index ((GPtrArray *) entries, index);

  if (entry->job == NULL)
    gn_entry_sniff (entry);
}

static gboolean
is_unclaimed_profile (const GnEntry *entry)
{
  return entry->state == GN_ENTRY_PROFILE && entry->job == NULL;
}

static void
group_files (GnPlan *self, GPtrArray *files)
{
  g_autoptr (GHashTable) asked = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      if (is_unclaimed_profile (file) && file->reader->group != NULL &&
          g_hash_table_add (asked, (gpointer) file->reader))
        file->reader->group (self, files);
      if (is_unclaimed_profile (file))
        gn_job_claim (gn_plan_add_job (self, file->reader, file->name), file);
    }
}

/* Files named from one folder, as by a shell's wildcard, may be one run. A file that is named
 * twice is wanted twice, so its second mention joins a second batch. */
static void
group_named_files (GnPlan *self, GPtrArray *inputs)
{
  g_autoptr (GHashTable) mentions = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) batches =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer batch;

  for (guint i = 0; i < inputs->len; i++)
    {
      GnEntry *input = g_ptr_array_index (inputs, i);
      guint mention = GPOINTER_TO_UINT (g_hash_table_lookup (mentions, input->name));
      g_autofree char *key =
          g_strdup_printf ("%u %.*s", mention, (int) (input->basename - input->name), input->name);

      g_hash_table_insert (mentions, input->name, GUINT_TO_POINTER (mention + 1));
      if (!g_hash_table_contains (batches, key))
        g_hash_table_insert (batches, g_strdup (key), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (batches, key), input);
    }

  g_hash_table_iter_init (&iter, batches);
  while (g_hash_table_iter_next (&iter, NULL, &batch))
    group_files (self, batch);
}

static void
make_jobs (GnPlan *self, GPtrArray *inputs)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();
  g_autoptr (GPtrArray) folders = g_ptr_array_new ();

  for (guint i = 0; i < inputs->len; i++)
    {
      g_autoptr (GPtrArray) all = gn_entry_flatten (g_ptr_array_index (inputs, i));

      for (guint j = 0; j < all->len; j++)
        {
          GnEntry *entry = g_ptr_array_index (all, j);

          g_ptr_array_add (entry->children != NULL ? folders : entries, entry);
        }
    }

  for (guint i = 0; i < folders->len; i++)
    for (const GnReader *const *reader = gn_readers_get (); *reader != NULL; reader++)
      if ((*reader)->claim != NULL)
        (*reader)->claim (self, g_ptr_array_index (folders, i));
  gn_parallel_for (entries->len, sniff_cb, entries, self->cancellable);
  for (guint i = 0; i < folders->len; i++)
    group_files (self, ((GnEntry *) g_ptr_array_index (folders, i))->children);
  group_named_files (self, inputs);
}

/* Whether @run has a warning about the file and line that @message starts with. */
static gboolean
warns_of_line (GnRun *run, const char *message)
{
  GPtrArray *warnings = gn_run_get_warnings (run);
  gsize length = g_strrstr (message, ": ") + 1 - message;

  for (guint i = 0; i < warnings->len; i++)
    if (strncmp (warnings->pdata[i], message, length) == 0)
      return TRUE;
  return FALSE;
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* What its reader has not spoken of goes to the job's last run, which holds the end of a file. */
static void
warn_of_damage (GnJob *job)
{
  guint n_voiced = 0;

  /* Of several runs, only the reader can tell which has lost a part. */
  if (job->has_zeros && job->runs->len == 1)
    gn_run_set_unfinished (job->runs->pdata[0]);
  g_ptr_array_sort (job->damage_warnings, compare_texts);
  for (guint i = 0; i < job->damage_warnings->len && n_voiced < MAX_DAMAGE_WARNINGS; i++)
    {
      gboolean is_known = FALSE;

      for (guint j = 0; j < job->runs->len && !is_known; j++)
        is_known = warns_of_line (job->runs->pdata[j], job->damage_warnings->pdata[i]);
      if (is_known)
        continue;
      gn_run_warn (job->runs->pdata[job->runs->len - 1], "%s",
                   (char *) job->damage_warnings->pdata[i]);
      n_voiced++;
    }
}

static void
read_cb (guint index, gpointer data)
{
  GnPlan *self = data;
  GnJob *job = g_ptr_array_index (self->jobs, index);

  if (!job->reader->read (job, &job->error))
    g_ptr_array_set_size (job->runs, 0);
  else if (job->runs->len > 0)
    {
      for (guint i = 0; i < job->failures->len; i++)
        gn_run_warn (job->runs->pdata[0], "%s", ((GError *) job->failures->pdata[i])->message);
      warn_of_damage (job);
    }
  else if (job->failures->len > 0)
    job->error = g_error_copy (job->failures->pdata[0]);
  else
    gn_input_fail (&job->error, GN_INPUT_ERROR_NO_DATA, job->source, 0,
                   _ ("The profile holds no measurements"));
}

GPtrArray *
gn_read_inputs (GPtrArray *inputs, GnLoadOptions *options, GnEncoding *encoding,
                GnProgressFunc progress, gpointer progress_data, GCancellable *cancellable)
{
  GPtrArray *jobs = g_ptr_array_new_with_free_func (job_free);
  GnPlan self = {
    jobs, options, encoding, cancellable, .progress = progress, .progress_data = progress_data
  };

  g_mutex_init (&self.mutex);
  make_jobs (&self, inputs);
  gn_parallel_for (jobs->len, read_cb, &self, cancellable);
  g_mutex_clear (&self.mutex);
  return jobs;
}
