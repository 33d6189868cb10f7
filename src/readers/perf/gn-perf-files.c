#include "config.h"

#include "readers/perf/gn-perf-files.h"

#include <glib/gi18n.h>
#include <string.h>

#include "readers/perf/gn-perf-data.h"
#include "readers/perf/gn-perf-names.h"

/* Times are printed in microseconds or in nanoseconds. */
#define SAME_TIME 2e-6
#define MAX_STUB_SIZE 4096

/* What tells one recording from another. */
typedef struct
{
  GnEntry *file;
  guint32 tid;        /* of the first sample, or GN_NONE */
  double first, last; /* seconds, or NaN */
} Span;

GnPerfRecording *
gn_perf_read_file (const GnEntry *file, GnSource *source, GnPerfExtent extent, GError **error)
{
  g_autoptr (GnPerfRecording) recording = gn_perf_recording_new ();

  if (file->hint != NULL ? gn_perf_data_read (recording, source, file->size, extent, error)
                         : gn_perf_recording_read (recording, source, extent, NULL, NULL, error))
    return g_steal_pointer (&recording);
  return NULL;
}

/* A broken file has no span, and so fails alone. */
static void
measure_cb (guint index, gpointer spans)
{
  Span *span = &g_array_index ((GArray *) spans, Span, index);
  g_autoptr (GnSource) source = gn_entry_open (span->file);
  g_autoptr (GnPerfRecording) recording =
      gn_perf_read_file (span->file, source, GN_PERF_READ_SPAN, NULL);

  if (recording != NULL && recording->threads->len > 0)
    *span = (Span){ span->file, g_array_index (recording->threads, GnPerfThread, 0).tid,
                    recording->first, recording->last };
}

/* @files: not empty. Returns: (transfer full) (element-type Span) */
static GArray *
measure (GPtrArray *files)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));

  for (guint i = 0; i < files->len; i++)
    g_array_append_vals (spans, &(Span){ files->pdata[i], GN_NONE, NAN, NAN }, 1);
  gn_parallel_for (spans->len, measure_cb, spans, ((GnEntry *) files->pdata[0])->cancellable);
  return spans;
}

static gboolean
is_ours (const GnEntry *file)
{
  return file->state == GN_ENTRY_PROFILE && file->reader == &gn_perf_reader && file->job == NULL;
}

static gboolean
starts_alike (const Span *a, const Span *b)
{
  return a->tid == b->tid && a->tid != GN_NONE && !(fabs (a->first - b->first) > SAME_TIME);
}

/* The text has the names that perf found where it ran, so it wins unless it is only a part. */
static void
set_exported_aside (GPtrArray *found)
{
  g_autoptr (GArray) spans = measure (found);
  const Span *all = (gconstpointer) spans->data, *end = all + spans->len;

  for (const Span *data = all; data < end; data++)
    for (const Span *text = all; data->file->hint != NULL && text < end; text++)
      if (text->file->hint != NULL || !is_ours (text->file) || !is_ours (data->file) ||
          !starts_alike (data, text))
        continue;
      else if (text->last < data->last - SAME_TIME)
        gn_entry_set_aside (
            text->file, GN_ENTRY_COMPANION,
            _ ("This is a part of a recording of perf, which is read in its place"));
      else
        gn_entry_set_aside (data->file, GN_ENTRY_COMPANION,
                            _ ("The text of this recording lies beside it, and is read in its "
                               "place"));
}

/* Files that the user has named are all wanted. */
static void
set_doubles_aside (GPtrArray *files)
{
  g_autoptr (GHashTable) backups = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new ();
  guint n_texts = 0;

  for (guint i = 0; i < files->len; i++)
    if (is_ours (files->pdata[i]))
      g_hash_table_add (backups,
                        g_strconcat (((GnEntry *) files->pdata[i])->basename, ".old", NULL));
  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];

      if (!is_ours (file) || file->is_input)
        continue;
      if (file->hint != NULL && g_hash_table_contains (backups, file->basename))
        gn_entry_set_aside (file, GN_ENTRY_COMPANION,
                            _ ("This is the recording before the latest; name it to open it"));
      else
        g_ptr_array_add (found, file);
      n_texts += file->hint == NULL;
    }
  if (n_texts > 0 && n_texts < found->len)
    set_exported_aside (found);
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (fmax (((const Span *) a)->first, 0), fmax (((const Span *) b)->first, 0));
}

/* The clocks of hosts do not compare, so it is enough that ranks which count from 0 are called so,
 * or that some of them ran side by side. Otherwise all must have. */
static gboolean
is_one_job (GPtrArray *family, GPtrArray *whole)
{
  g_autofree guint64 *numbers = gn_perf_number_family (family);
  gboolean starts_at_0 = numbers[0] == 0;
  g_autoptr (GArray) spans = NULL;
  gboolean any_overlap = FALSE, all_overlap = TRUE;
  double earliest_end = NAN;

  if (starts_at_0 && gn_perf_family_says_rank (family))
    return TRUE;
  if (whole->len < 2)
    return FALSE;
  spans = measure (whole);
  g_array_sort (spans, compare_starts);
  for (guint i = 1; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i), *before = span - 1;

      if (isnan (before->first) && i + 1 < spans->len)
        continue;
      earliest_end = fmin (earliest_end, before->last);
      any_overlap |= span->first < before->last && span->tid != before->tid;
      all_overlap &= span->first < earliest_end && span->tid != before->tid;
    }
  return any_overlap && (all_overlap || starts_at_0);
}

/* A rank that was killed leaves an empty file, which only its name gives away. */
static gboolean
is_stub (const GnEntry *file)
{
  return file->job == NULL && file->children == NULL && file->size < MAX_STUB_SIZE &&
         (file->state == GN_ENTRY_UNSUITABLE || file->state == GN_ENTRY_UNREADABLE);
}

static void
group_family (GnPlan *plan, GPtrArray *family, guint n_recordings)
{
  g_autoptr (GPtrArray) whole = g_ptr_array_new ();
  g_autofree char *source = NULL;

  for (guint i = 0; i < family->len; i++)
    if (is_ours (family->pdata[i]))
      g_ptr_array_add (whole, family->pdata[i]);
  if (family->len < 2 || whole->len == 0 || !is_one_job (family, whole))
    return;
  source = whole->len == n_recordings ? g_path_get_dirname (((GnEntry *) whole->pdata[0])->name)
                                      : g_strdup (((GnEntry *) whole->pdata[0])->name);
  gn_plan_add_group (plan, &gn_perf_reader, source, family);
}

void
gn_perf_group_files (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GPtrArray) candidates = g_ptr_array_new ();
  g_autoptr (GPtrArray) families = NULL;
  guint n_recordings = 0;

  set_doubles_aside (files);
  for (guint i = 0; i < files->len; i++)
    {
      n_recordings += is_ours (files->pdata[i]);
      if (is_ours (files->pdata[i]) || is_stub (files->pdata[i]))
        g_ptr_array_add (candidates, files->pdata[i]);
    }
  families = gn_perf_list_families (candidates);
  for (guint i = 0; i < families->len; i++)
    group_family (plan, families->pdata[i], n_recordings);
}
