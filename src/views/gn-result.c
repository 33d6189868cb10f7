#include "config.h"

#include "views/gn-result.h"

#include "model/gn-text.h"
#include "writers/tables/gn-table-writer.h"

typedef struct
{
  GnTable *table;
  GnTable *records; /* nullable */
  GnTable *grid;
  GnChart *chart;
  GHashTable *choice_lists; /* by option name */
  GHashTable *hidden;       /* option names */
  GPtrArray *notes;
  GnRunSet *paired_runs; /* nullable: owns the entries of the pair */
  GnPair pair;
  char *headline;
  char *filters;
  GPtrArray *filter_options;
  GHashTable *sheets;
  gboolean has_failed;
  gboolean table_is_unlinked;
} GnResultPrivate;

G_DEFINE_TYPE_WITH_PRIVATE (GnResult, gn_result, G_TYPE_OBJECT)

static void
gn_result_finalize (GObject *object)
{
  GnResult *self = GN_RESULT (object);
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_clear_object (&priv->table);
  g_clear_object (&priv->records);
  g_clear_object (&priv->grid);
  g_clear_object (&priv->chart);
  g_clear_object (&priv->paired_runs);
  g_free (priv->headline);
  g_free (priv->filters);
  g_ptr_array_unref (priv->filter_options);
  g_hash_table_unref (priv->choice_lists);
  g_hash_table_unref (priv->hidden);
  g_ptr_array_unref (priv->notes);
  g_hash_table_unref (priv->sheets);

  G_OBJECT_CLASS (gn_result_parent_class)->finalize (object);
}

static void
gn_result_class_init (GnResultClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_result_finalize;
}

static void
gn_result_init (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  priv->table = gn_table_new ();
  priv->choice_lists =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gn_choices_free);
  priv->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  priv->sheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  priv->filter_options = g_ptr_array_new_with_free_func (g_free);
  priv->notes = g_ptr_array_new_with_free_func (g_free);
}

GnResult *
gn_result_new (void)
{
  return g_object_new (GN_TYPE_RESULT, NULL);
}

void
gn_result_take_table (GnResult *self, GnTable *table)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_object_unref (priv->table);
  priv->table = table;
}

void
gn_result_take_records (GnResult *self, GnTable *records)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_clear_object (&priv->records);
  priv->records = records;
}

void
gn_result_take_grid (GnResult *self, GnTable *grid)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_clear_object (&priv->grid);
  priv->grid = grid;
}

void
gn_result_take_chart (GnResult *self, GnChart *chart)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_clear_object (&priv->chart);
  priv->chart = chart;
}

void
gn_result_take_choices (GnResult *self, const char *option, GnChoices *choices)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_hash_table_insert (priv->choice_lists, g_strdup (option), choices);
}

void
gn_result_unlink_table (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  priv->table_is_unlinked = TRUE;
}

gboolean
gn_result_links_table (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return !priv->table_is_unlinked;
}

void
gn_result_hide_option (GnResult *self, const char *option)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_hash_table_add (priv->hidden, g_strdup (option));
}

gboolean
gn_result_uses_option (GnResult *self, const char *option)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return !g_hash_table_contains (priv->hidden, option);
}

gboolean
gn_result_hides_option (GnResult *self, const char *option)
{
  const GnChoices *choices = gn_result_get_choices (self, option);

  return !gn_result_uses_option (self, option) || (choices != NULL && choices->values->len < 2);
}

void
gn_result_set_titles (GnResult *self, const char *title, const char *subtitle)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);
  g_autofree char *heading = g_strdup_printf ("%s · %s", title, subtitle);

  gn_table_add_caption (priv->table, heading);
  if (priv->chart != NULL)
    gn_chart_set_titles (priv->chart, title, subtitle);
}

void
gn_result_set_pair (GnResult *self, GnRunSet *runs, const GnPair *pair)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_set_object (&priv->paired_runs, runs);
  priv->pair = *pair;
}

const GnPair *
gn_result_get_pair (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->paired_runs != NULL ? &priv->pair : NULL;
}

void
gn_result_set_headline (GnResult *self, const char *text)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  g_free (priv->headline);
  priv->headline = gn_text_printable (text);
  gn_table_add_caption (priv->table, priv->headline);
}

const char *
gn_result_get_headline (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->headline;
}

void
gn_result_add_note (GnResult *self, const char *format, ...)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);
  g_autofree char *note = NULL;
  va_list args;

  va_start (args, format);
  note = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (priv->notes, gn_text_printable (note));
}

GnTable *
gn_result_get_table (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->table;
}

GnTable *
gn_result_get_table_for (GnResult *self, GnTableFormat format)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return !gn_table_format_is_for_people (format) && priv->records != NULL ? priv->records
                                                                          : priv->table;
}

GnTable *
gn_result_get_grid (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->grid != NULL ? priv->grid : gn_result_get_table_for (self, GN_TABLE_CSV);
}

GnChart *
gn_result_get_chart (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->chart;
}

const GnChoices *
gn_result_get_choices (GnResult *self, const char *option)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return g_hash_table_lookup (priv->choice_lists, option);
}

void
gn_result_add_filter (GnResult *self, const char *option, const char *text)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);
  g_autofree char *shown = gn_text_printable (text);
  g_autofree char *before = priv->filters;

  priv->filters = before != NULL ? g_strjoin (" · ", before, shown, NULL) : g_strdup (shown);
  if (option != NULL)
    g_ptr_array_add (priv->filter_options, g_strdup (option));
}

const char *
gn_result_get_filters (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->filters;
}

GPtrArray *
gn_result_get_filter_options (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->filter_options;
}

GPtrArray *
gn_result_get_notes (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->notes;
}

void
gn_result_set_failed (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  priv->has_failed = TRUE;
}

gboolean
gn_result_has_failed (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->has_failed;
}

gboolean
gn_result_write (GnResult *self, GnTableFormat format, GnTableStyle *style,
                 const GnTerminal *terminal, GOutputStream *stream, GCancellable *cancellable,
                 GError **error)
{
  GnResultClass *klass = GN_RESULT_GET_CLASS (self);
  g_autoptr (GnTableStyle) plain = gn_table_style_new ();

  if (format == GN_TABLE_TEXT && klass->write_text != NULL)
    return klass->write_text (self, style != NULL ? style : plain, terminal, stream, cancellable,
                              error);
  return gn_write_table (gn_result_get_table_for (self, format), format, style, terminal, stream,
                         cancellable, error);
}

void
gn_result_take_sheet (GnResult *self, const char *name, GnTable *sheet)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);
  g_autofree char *stem =
      g_strcanon (g_strdup (name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
  char *file = g_strconcat (stem, ".csv", NULL);

  for (guint n = 2; g_hash_table_contains (priv->sheets, file); n++)
    {
      g_free (file);
      file = g_strdup_printf ("%s_%u.csv", stem, n);
    }
  g_hash_table_insert (priv->sheets, file, sheet);
}

GHashTable *
gn_result_get_sheets (GnResult *self)
{
  GnResultPrivate *priv = gn_result_get_instance_private (self);

  return priv->sheets;
}
