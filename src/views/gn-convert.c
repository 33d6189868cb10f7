#include "config.h"

#include "views/gn-convert.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/tree/gn-reduce.h"
#include "views/gn-export.h"
#include "views/tree/gn-select-view.h"
#include "writers/gn-file-writer.h"

G_DECLARE_FINAL_TYPE (GnConvertView, gn_convert_view, GN, CONVERT_VIEW, GnSelectView)

GN_DEFINE_VIEW_TYPE (GnConvertView, gn_convert_view, GnSelectView, GN_TYPE_SELECT_VIEW)

const GnConverter *
gn_view_find_converter (GnView *view)
{
  return GN_IS_CONVERT_VIEW (view) && gn_view_is_given (view, "to")
             ? gn_converters_find (gn_options_get_text (view, "to"))
             : NULL;
}

gboolean
gn_view_check_output_name (GnView *view, GFile *file, GError **error)
{
  if (!GN_IS_CONVERT_VIEW (view))
    return gn_export_check_name (file, error);
  if (gn_view_find_converter (view) != NULL)
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("Name the format to write with --to"));
  return FALSE;
}

/* Returns: (transfer full) (nullable) */
static GnTreeValues *
reduce (GnView *view, GnRequest *request, GError **error)
{
  GnSelection selection;
  GnCallTree *tree = gn_run_get_tree_or_breakdown (request->entry->run);

  if (!gn_select_view_resolve (view, request, tree, &selection, error))
    return NULL;
  return gn_reduce (tree, &selection, request->cancellable, error);
}

GPtrArray *
gn_convert (const GnConverter *self, GnRunSet *runs, GnOptions *options, GOutputStream *stream,
            GCancellable *cancellable, GError **error)
{
  g_autoptr (GnView) view = g_object_new (gn_convert_view_get_type (), NULL);
  g_autoptr (GnResult) result = gn_result_new ();
  GnRequest request = { runs, NULL, GN_COMPUTE_DEFAULT, cancellable, result };
  guint n_left_out =
      gn_run_set_get_n_picked (runs) - gn_converter_count_supported (self, runs, &request.entry);
  g_autoptr (GnTreeValues) values = NULL;
  GnConversion conversion;
  gboolean is_written;

  if (request.entry == NULL)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                   _ ("No run holds what the format “%s” needs"), self->id);
      return NULL;
    }
  if (n_left_out > 0)
    gn_result_add_note (result,
                        ngettext ("%u run does not fit this format, and is left out.",
                                  "%u runs do not fit this format, and are left out.", n_left_out),
                        n_left_out);
  if (options != NULL)
    gn_options_assign (GN_OPTIONS (view), options);
  if (self->holds_tree && (values = reduce (view, &request, error)) == NULL)
    return NULL;

  conversion =
      (GnConversion){ runs, request.entry, values, gn_sink_open (stream, NULL, cancellable),
                      gn_result_get_notes (result) };
  is_written = self->write (&conversion, error);
  return gn_sink_close (&conversion.sink, is_written ? error : NULL) && is_written
             ? g_ptr_array_ref (conversion.notes)
             : NULL;
}

typedef struct
{
  const GnConverter *converter;
  GnRunSet *runs;
  GnOptions *options;
  GPtrArray *notes;
} Writing;

static gboolean
write_cb (gpointer data, GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  Writing *self = data;

  self->notes = gn_convert (self->converter, self->runs, self->options, stream, cancellable, error);
  return self->notes != NULL;
}

static gboolean
comes_from (GnRun *run, GFile *file)
{
  g_autoptr (GFile) source = g_file_new_for_commandline_arg (gn_run_get_source (run));

  return g_file_equal (source, file);
}

/* A file that is made from itself gains nothing, and may lose digits and comments. */
static gboolean
check_refresh (const GnConverter *self, GnRunSet *runs, GFile *file, GPtrArray *summary,
               GError **error)
{
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  const char *name = gn_run_get_source (summary->pdata[0]);
  const GnRunEntry *first = NULL;

  gn_converter_count_supported (self, runs, &first);
  if (self->list_losses == NULL || !self->supports (summary->pdata[0]) || first == NULL ||
      comes_from (first->run, file))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _ ("%s is one of the inputs, and will not be overwritten"), name);
      return FALSE;
    }
  for (guint i = 0; i < summary->len; i++)
    self->list_losses (summary->pdata[i], runs, first->run, losses);
  if (losses->len == 0)
    return TRUE;

  list = gn_view_list_names (losses);
  g_set_error (
      error, G_IO_ERROR, G_IO_ERROR_EXISTS,
      /* Translators: a file, and a list of sizes, phases or benchmarks in it */
      _ ("%s is one of the inputs, and will not be overwritten, as this would be lost: %s"), name,
      list);
  return FALSE;
}

GPtrArray *
gn_convert_to_file (const GnConverter *self, GnRunSet *runs, GnOptions *options, GFile *file,
                    GPtrArray *summary, GCancellable *cancellable, GError **error)
{
  Writing writing = { self, runs, options };

  if (summary != NULL && !check_refresh (self, runs, file, summary, error))
    return NULL;
  if (!gn_write_to_file (write_cb, &writing, file, cancellable, error))
    g_clear_pointer (&writing.notes, g_ptr_array_unref);
  return writing.notes;
}

static gboolean
check_format (const char *text, GError **error)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autofree char *valid = NULL;

  if (gn_converters_find (text) != NULL)
    return TRUE;

  for (gsize i = 0; gn_converters[i] != NULL; i++)
    g_ptr_array_add (ids, (char *) gn_converters[i]->id);
  valid = gn_view_list_names (ids);
  return gn_refuse_value (error, _ ("“%s” is not one of the formats: %s"), text, valid);
}

static const GnOption options[] = {
  {
      .name = "to",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Format"),
      .help = N_ ("The format to write; without it, the formats that fit the runs are listed"),
      .placeholder = "FORMAT",
      .place = GN_OPTION_NO_CONTROL,
      .check = check_format,
      .is_for_programs = TRUE,
  },
};

static guint
gn_convert_view_rate (GnRun *run)
{
  for (gsize i = 0; gn_converters[i] != NULL; i++)
    if (gn_converters[i]->supports (run))
      return 1;
  return 0;
}

static gboolean
gn_convert_view_compute (GnView *self, GnRequest *request, GError **error)
{
  const GnColumn columns[] = {
    { "format", _ ("Format"), GN_COLUMN_TEXT },
    { "extension", _ ("Extension"), GN_COLUMN_TEXT },
    { "title", _ ("Holds"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; gn_converters[i] != NULL; i++)
    if (gn_converter_count_supported (gn_converters[i], request->runs, NULL) > 0)
      {
        gn_table_append_text (table, gn_converters[i]->id);
        gn_table_append_text (table, gn_converters[i]->extension);
        gn_table_append_text (table, _ (gn_converters[i]->title));
      }
  gn_result_take_table (request->result, table);
  return TRUE;
}

static void
gn_convert_view_class_init (GnConvertViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "convert";
  view_class->summary = N_ ("Write the runs in another program’s format");
  view_class->examples = "gnomon-cli convert eval_results/ --to final-stat -o final_stat.csv\n"
                         "gnomon-cli convert eval_results/";
  view_class->needs = N_ ("There is no format that these runs can be written in");
  view_class->table_only = TRUE;
  view_class->rate = gn_convert_view_rate;
  view_class->compute = gn_convert_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
