#include "config.h"

#include "views/gn-result.h"

#include "model/gn-text.h"
#include "writers/gn-table-writer.h"

struct _GnResult
{
  GObject parent_instance;

  GnTable *table;
  GnTable *records; /* nullable */
  GnTable *grid;
  GnChart *chart;
  GObject *subject;
  GHashTable *offers; /* by option name */
  GHashTable *hidden; /* option names */
  GPtrArray *notes;
  GHashTable *sheets;
  gboolean has_failed;

  GnTextFunc text_func;
  gpointer text_data;
  GDestroyNotify text_destroy;
  gboolean table_is_unlinked;
};

G_DEFINE_TYPE (GnResult, gn_result, G_TYPE_OBJECT)

static void
gn_result_finalize (GObject *object)
{
  GnResult *self = GN_RESULT (object);

  g_clear_object (&self->table);
  g_clear_object (&self->records);
  g_clear_object (&self->grid);
  g_clear_object (&self->chart);
  g_clear_object (&self->subject);
  g_hash_table_unref (self->offers);
  g_hash_table_unref (self->hidden);
  g_ptr_array_unref (self->notes);
  g_hash_table_unref (self->sheets);
  gn_result_set_text_func (self, NULL, NULL, NULL);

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
  self->table = gn_table_new ();
  self->offers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) gn_offer_free);
  self->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->sheets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  self->notes = g_ptr_array_new_with_free_func (g_free);
}

GnResult *
gn_result_new (void)
{
  return g_object_new (GN_TYPE_RESULT, NULL);
}

void
gn_result_take_table (GnResult *self, GnTable *table)
{
  g_object_unref (self->table);
  self->table = table;
}

void
gn_result_take_records (GnResult *self, GnTable *records)
{
  g_clear_object (&self->records);
  self->records = records;
}

void
gn_result_take_grid (GnResult *self, GnTable *grid)
{
  g_clear_object (&self->grid);
  self->grid = grid;
}

void
gn_result_take_chart (GnResult *self, GnChart *chart)
{
  g_clear_object (&self->chart);
  self->chart = chart;
}

void
gn_result_take_offer (GnResult *self, const char *option, GnOffer *offer)
{
  g_hash_table_insert (self->offers, g_strdup (option), offer);
}

void
gn_result_unlink_table (GnResult *self)
{
  self->table_is_unlinked = TRUE;
}

gboolean
gn_result_links_table (GnResult *self)
{
  return !self->table_is_unlinked;
}

void
gn_result_hide_option (GnResult *self, const char *option)
{
  g_hash_table_add (self->hidden, g_strdup (option));
}

gboolean
gn_result_hides_option (GnResult *self, const char *option)
{
  const GnOffer *offer = gn_result_get_offer (self, option);

  return g_hash_table_contains (self->hidden, option) || (offer != NULL && offer->values->len < 2);
}

void
gn_result_take_subject (GnResult *self, gpointer subject)
{
  g_clear_object (&self->subject);
  self->subject = subject;
}

void
gn_result_set_titles (GnResult *self, const char *title, const char *subtitle)
{
  g_autofree char *heading = g_strdup_printf ("%s · %s", title, subtitle);

  gn_table_add_caption (self->table, heading);
  if (self->chart != NULL)
    gn_chart_set_titles (self->chart, title, subtitle);
}

void
gn_result_add_note (GnResult *self, const char *format, ...)
{
  g_autofree char *note = NULL;
  va_list args;

  va_start (args, format);
  note = g_strdup_vprintf (format, args);
  va_end (args);
  g_ptr_array_add (self->notes, gn_text_printable (note));
}

GnTable *
gn_result_get_table (GnResult *self)
{
  return self->table;
}

GnTable *
gn_result_get_table_for (GnResult *self, GnTableFormat format)
{
  return !gn_table_format_is_for_people (format) && self->records != NULL ? self->records
                                                                          : self->table;
}

GnTable *
gn_result_get_grid (GnResult *self)
{
  return self->grid != NULL ? self->grid : gn_result_get_table_for (self, GN_TABLE_CSV);
}

GnChart *
gn_result_get_chart (GnResult *self)
{
  return self->chart;
}

const GnOffer *
gn_result_get_offer (GnResult *self, const char *option)
{
  return g_hash_table_lookup (self->offers, option);
}

gpointer
gn_result_get_subject (GnResult *self)
{
  return self->subject;
}

GPtrArray *
gn_result_get_notes (GnResult *self)
{
  return self->notes;
}

void
gn_result_set_failed (GnResult *self)
{
  self->has_failed = TRUE;
}

gboolean
gn_result_has_failed (GnResult *self)
{
  return self->has_failed;
}

void
gn_result_set_text_func (GnResult *self, GnTextFunc func, gpointer data, GDestroyNotify destroy)
{
  if (self->text_destroy != NULL)
    self->text_destroy (self->text_data);
  self->text_func = func;
  self->text_data = data;
  self->text_destroy = destroy;
}

gboolean
gn_result_write (GnResult *self, GnTableFormat format, GnTableStyle *style,
                 const GnTerminal *terminal, GOutputStream *stream, GCancellable *cancellable,
                 GError **error)
{
  g_autoptr (GnTableStyle) plain = gn_table_style_new ();
  GnSink sink;

  if (format != GN_TABLE_TEXT || self->text_func == NULL)
    return gn_write_table (gn_result_get_table_for (self, format), format, style, terminal, stream,
                           cancellable, error);

  sink = gn_sink_open (stream, terminal, cancellable);
  self->text_func (self->text_data, style != NULL ? style : plain, &sink);
  return gn_sink_close (&sink, error);
}

void
gn_result_take_sheet (GnResult *self, const char *name, GnTable *sheet)
{
  g_autofree char *stem =
      g_strcanon (g_strdup (name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
  char *file = g_strconcat (stem, ".csv", NULL);

  for (guint n = 2; g_hash_table_contains (self->sheets, file); n++)
    {
      g_free (file);
      file = g_strdup_printf ("%s_%u.csv", stem, n);
    }
  g_hash_table_insert (self->sheets, file, sheet);
}

GHashTable *
gn_result_get_sheets (GnResult *self)
{
  return self->sheets;
}
