/* A sweep as a table with a header and a row per point. Its headings say which column is which, or
 * else the user does. Each device that it names is a run.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "model/gn-text.h"
#include "readers/gn-foreign.h"
#include "readers/sweep/gn-column-guess.h"
#include "readers/sweep/gn-sweep-draft.h"
#include "readers/sweep/gn-tidy-table.h"

#define HINT_LAYOUT "known"
#define HINT_TELLING "telling"
#define MAX_SNIFFED_ROWS 64
#define MAX_LISTED_HEADINGS 40
#define MAX_QUOTED_HEADINGS 4

static GnMatch
match_loosely (GnProbe *probe)
{
  return gn_tidy_table_is_possible (probe->head, strlen (probe->head)) ? GN_MATCH_LOOSE
                                                                       : GN_MATCH_NO;
}

static GnMatch
sniff (GnProbe *probe)
{
  gsize length = strlen (probe->head);

  if (gn_csv_text_has_header (probe->head, length, gn_column_map_is_layout, NULL))
    {
      probe->hint = g_strdup (HINT_LAYOUT);
      return GN_MATCH_YES;
    }
  if (strchr ("{[<", probe->head[strspn (probe->head, " \t\r\n")]) != NULL)
    return GN_MATCH_NO;
  return GN_MATCH_MAYBE;
}

static gboolean
has_numbers_cb (const GnCsvRow *row, gpointer data)
{
  guint n = 0;

  for (guint i = 0; i < row->n_cells; i++)
    n += g_ascii_isdigit (*row->cells[i]);
  return n >= 2;
}

/* Reading headings takes longer than any other test, so it waits until no reader is sure. A power
 * log may have those of a sweep, and only its rows tell. */
static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnTidyTable) table = NULL;
  gsize length = strlen (probe->head);

  if (gn_csv_text_has_header (probe->head, length, has_numbers_cb, NULL) &&
      gn_csv_text_has_header (probe->head, length, gn_column_guess_is_header, NULL))
    table = gn_tidy_table_open (source, GN_HEADER_TELLING, (const char *[]){ NULL },
                                MAX_SNIFFED_ROWS, NULL);
  /* Source code and prose may name the columns too, but have no numbers below them. */
  if (table == NULL || table->map->is_log ||
      !(gn_table_survey_peek_first (table->survey, table->map->uses[GN_ROLE_TIME].column, NULL) >
        0))
    return match_loosely (probe);
  probe->hint = g_strdup (HINT_TELLING);
  return GN_MATCH_YES;
}

/* Returns: (transfer full) */
static char *
list_headings (const GnColumnMap *map, guint most)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (map->n_columns, most + 1); i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", i < most ? map->headings[i] : "…");
  return g_string_free (list, FALSE);
}

/* @stems: ends in NULL */
static gboolean
has_heading_with (const GnColumnMap *map, const char *const *stems)
{
  for (; *stems != NULL; stems++)
    for (guint i = 0; i < map->n_columns; i++)
      if (strcasestr (map->headings[i], *stems) != NULL)
        return TRUE;
  return FALSE;
}

static gboolean
suggests_sweep (const GnColumnMap *map)
{
  static const char *const powers[] = { "pow", "pwr", "watt", "draw", "energ", "joule", NULL };
  static const char *const clocks[] = { "freq", "clock", "clk", "hz", NULL };
  static const char *const times[] = { "time", "duration", "sec", NULL };

  return gn_column_map_has (map, GN_ROLE_POWER) || gn_column_map_has (map, GN_ROLE_ENERGY) ||
         has_heading_with (map, powers) ||
         (has_heading_with (map, clocks) && has_heading_with (map, times));
}

static gboolean
refuse_table (GnJob *job, const GnTidyTable *table, GError **error)
{
  g_autofree char *list = list_headings (table->map, MAX_QUOTED_HEADINGS);
  g_autofree char *cause =
      g_strdup_printf (_ ("This is a table (%s), but not a profile in a known format"), list);
  g_autofree char *text = gn_foreign_refer_to_manual (cause);

  return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, job->source, table->header_line, "%s", text);
}

/* Returns: (transfer full): @items as a shell takes them */
static char *
spell_flags (GStrv items)
{
  GString *flags = g_string_new (NULL);

  for (guint i = 0; items[i] != NULL; i++)
    gn_append_shell_word (g_string_append (flags, i > 0 ? " --column " : "--column "), items[i]);
  return g_string_free (flags, FALSE);
}

static gboolean
ask_for_mapping (GnJob *job, const GnTidyTable *table, GnHeaderKind kind, GError **error)
{
  GnEntry *file = g_ptr_array_index (job->files, 0);
  GnUnmapped *unmapped = job->unmapped = g_object_new (GN_TYPE_UNMAPPED, NULL);
  g_autofree char *list = list_headings (table->map, MAX_LISTED_HEADINGS);
  g_autofree char *flags = NULL;
  g_autofree char *text = NULL;

  unmapped->file = g_object_ref (file->file);
  unmapped->name = g_strdup (file->name);
  unmapped->encoding = g_strdup (gn_options_get_text (job->options, "encoding"));
  unmapped->header_kind = kind;
  unmapped->doubt = g_strdup (table->map->doubt);
  unmapped->headings = g_strdupv (table->headings);
  unmapped->examples = g_ptr_array_ref (gn_table_survey_get_examples (table->survey));
  unmapped->guess = gn_column_map_to_items (table->map);

  flags = spell_flags (unmapped->guess);
  if (gn_column_map_is_complete (table->map))
    /* Translators: a reason, a list of headings, and flags for the command line */
    text = g_strdup_printf (_ ("%s. Its columns: %s. If this guess is right, add it: %s"),
                            unmapped->doubt, list, flags);
  else
    text = g_strdup_printf (_ ("%s. If it is a sweep, name at least its knob, its time, and its "
                               "power or energy, as in --column knob=NAME:W --column time=NAME:ms "
                               "--column power=NAME:W. Its columns: %s"),
                            unmapped->doubt, list);
  unmapped->message = gn_input_message (file->name, table->header_line, text);
  g_set_error_literal (error, GN_INPUT_ERROR, GN_INPUT_ERROR_NO_DATA, unmapped->message);
  return FALSE;
}

typedef struct
{
  GnJob *job;
  GnTidyTable *table;
  GPtrArray *drafts;     /* GnSweepDraft, in the order of the file */
  GHashTable *by_device; /* those */
  char *file_title;
} Reading;

static GnSweepDraft *
ensure_draft (Reading *self, const char *device)
{
  GnSweepDraft *draft;

  if (*device == '\0' && self->drafts->len > 0)
    return self->drafts->pdata[0];
  if ((draft = g_hash_table_lookup (self->by_device, device)) != NULL)
    return draft;

  draft = g_new (GnSweepDraft, 1);
  *draft = gn_sweep_draft_start (self->job);
  draft->expects_repeats = gn_column_map_numbers_repeats (self->table->map);
  gn_sweep_set_knobs (draft->sweep, &self->table->knobs);
  if (*device != '\0')
    gn_run_add_fact (draft->run, "device", device);
  for (guint i = 0; self->drafts->len == 0 && i < self->table->map->warnings->len; i++)
    gn_run_warn (draft->run, "%s", (char *) self->table->map->warnings->pdata[i]);
  g_ptr_array_add (self->drafts, draft);
  g_hash_table_insert (self->by_device, g_strdup (device), draft);
  return draft;
}

static gboolean
add_row (Reading *self, const GnTidyRow *row, GError **error)
{
  GnSweepDraft *draft = ensure_draft (self, row->device);
  const char *name = *row->benchmark != '\0' ? row->benchmark : self->file_title;
  g_autofree char *cause = NULL;

  if (self->drafts->len > GN_MAX_SWEEP_DEVICES)
    return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->job->source, row->line,
                          _ ("There are more than %d devices"), GN_MAX_SWEEP_DEVICES);
  if (row->lacks_knob == NULL && row->failure == NULL)
    {
      gn_sweep_draft_add (draft, gn_sweep_ensure_benchmark (draft->sweep, name), row->point,
                          row->line);
      return TRUE;
    }
  cause =
      row->failure != NULL
          ? g_strdup_printf (_ ("A row with “%s” in place of a measurement was left out"),
                             row->failure)
          : g_strdup_printf (_ ("A row without a setting in “%s” was left out"), row->lacks_knob);
  gn_sweep_draft_take_warning (draft, gn_input_message (self->job->source, row->line, cause));
  return TRUE;
}

/* A device without a point costs only itself. @failure: (nullable) */
static void
finish_drafts (Reading *self, const GError *failure)
{
  GHashTableIter iter;
  gpointer device, draft;

  g_hash_table_iter_init (&iter, self->by_device);
  while (self->drafts->len > 1 && g_hash_table_iter_next (&iter, &device, &draft))
    gn_run_set_title (((GnSweepDraft *) draft)->run, device);
  for (guint i = 0; i < self->drafts->len; i++)
    {
      GError *own = NULL;

      if (gn_sweep_draft_finish (self->drafts->pdata[i],
                                 failure != NULL ? g_error_copy (failure) : NULL, &own))
        continue;
      g_ptr_array_add (self->job->failures, own);
      g_ptr_array_remove (self->job->runs, ((GnSweepDraft *) self->drafts->pdata[i])->run);
    }
}

static void
read_runs (GnJob *job, GnTidyTable *table)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_device = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *title = g_path_get_basename (job->source);
  Reading reading = { job, table, drafts, by_device, title };
  g_autoptr (GError) failure = NULL;
  GnTidyRow row;

  while (gn_tidy_table_next (table, &row, &failure) && add_row (&reading, &row, &failure))
    continue;
  if (drafts->len == 0)
    ensure_draft (&reading, "");
  finish_drafts (&reading, failure);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  GnEntry *file = g_ptr_array_index (job->files, 0);
  const char *const *items = gn_options_get_list (job->options, "column");
  GnHeaderKind kind = file->hint == NULL                      ? GN_HEADER_ANY
                      : g_str_equal (file->hint, HINT_LAYOUT) ? GN_HEADER_LAYOUT
                                                              : GN_HEADER_TELLING;
  g_autoptr (GnSource) source = gn_job_open (job, file);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GnTidyTable) table = gn_tidy_table_open (source, kind, items, G_MAXUINT, &failure);

  if (table == NULL)
    return gn_check_failure (failure, error);
  if (kind == GN_HEADER_ANY && items[0] == NULL && !suggests_sweep (table->map))
    return refuse_table (job, table, error);
  if (table->map->doubt != NULL)
    return ask_for_mapping (job, table, kind, error);
  read_runs (job, table);
  return TRUE;
}

const GnReader gn_tidy_reader = {
  .id = "sweep-table",
  .title = N_ ("sweeps as CSV tables"),
  .sniff = sniff,
  .confirm = confirm,
  .read = read_job,
};
