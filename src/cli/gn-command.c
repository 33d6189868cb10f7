#include "config.h"

#include "cli/gn-command.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "cli/gn-loading.h"
#include "cli/gn-picking.h"
#include "cli/gn-saving.h"
#include "cli/gn-sides.h"
#include "io/gn-file.h"
#include "model/gn-text.h"
#include "readers/gn-destination.h"
#include "views/gn-convert.h"
#include "views/gn-export.h"
#include "writers/gn-file-writer.h"

/* Adds what was read to @sources (element-type GFile).
 * Returns: (transfer full) (nullable): NULL if there is no run */
static GnLoad *
load_inputs (GnCommandLine *line, GPtrArray *inputs, GPtrArray *sources)
{
  g_autoptr (GnLoad) load =
      gn_load_inputs (inputs, line->load, gn_options_get_flag (line->common, "show-skipped"));

  if (load == NULL)
    return NULL;
  gn_files_append (sources, gn_document_get_sources (load->document)->inputs);
  gn_files_append (sources, gn_document_get_sources (load->document)->files);
  return load->opened->runs->len > 0 ? g_steal_pointer (&load) : NULL;
}

/* Whether a conversion may replace its output is known only once the runs are picked. */
static gboolean
check_outputs (GnCommandLine *line, GPtrArray *outputs, GPtrArray *inputs, GError **error)
{
  for (guint i = 0; i < outputs->len; i++)
    if ((gn_view_find_converter (line->view) == NULL &&
         !gn_check_destination (outputs->pdata[i], inputs, GN_OPTIONS (line->load), NULL, error)) ||
        !gn_view_check_output_name (line->view, outputs->pdata[i], error))
      return FALSE;
  return TRUE;
}

static void
say_run_warnings (GnCommandLine *line, GnRunSet *runs, GPtrArray *outputs)
{
  /* They are about to appear on the same screen anyway. */
  if (GN_VIEW_GET_CLASS (line->view)->lists_warnings && outputs->len == 0 && isatty (STDOUT_FILENO))
    return;

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);
      GPtrArray *warnings = gn_run_get_warnings (entry->run);

      if (gn_run_set_get_n_open (runs) == 1)
        gn_console_say_all (GN_MESSAGE_WARNING, warnings);
      else
        for (guint j = 0; j < warnings->len; j++)
          gn_console_say (GN_MESSAGE_WARNING, _ ("Run %u: %s"), entry->number,
                          (const char *) g_ptr_array_index (warnings, j));
    }
}

static void
say_unmatched (GnCommandLine *line, GnResult *result, GPtrArray *outputs)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new_with_free_func (g_free);
  gboolean is_drawn = gn_saving_is_wanted (line);

  for (guint i = 0; i < outputs->len; i++)
    is_drawn |= gn_export_is_image (outputs->pdata[i]);
  if (is_drawn && line->figure != NULL && gn_result_get_chart (result) != NULL)
    gn_export_list_unmatched (gn_result_get_chart (result), line->figure, messages);
  gn_console_say_all (GN_MESSAGE_WARNING, messages);
}

static GnExitStatus
export_all (GnCommandLine *line, GnResult *result, GPtrArray *outputs)
{
  GnExitStatus status = GN_EXIT_DONE;

  for (guint i = 0; i < outputs->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!gn_export (result, g_ptr_array_index (outputs, i), line->figure, line->style, NULL,
                      &error))
        status = gn_console_fail (error);
    }
  return status;
}

/* These formats hold names as they are, which a terminal would obey. */
static GPtrArray *
convert_for_terminal (GnCommandLine *line, GnRunSet *runs, GOutputStream *stream, GError **error)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GPtrArray) notes = gn_convert (gn_view_find_converter (line->view), runs,
                                            GN_OPTIONS (line->view), memory, NULL, error);
  GnSink sink;
  char *text;

  if (notes == NULL || !g_output_stream_write_all (memory, "", 1, NULL, NULL, error))
    return NULL;

  sink = gn_sink_open (stream, NULL, NULL);
  text = g_memory_output_stream_get_data (G_MEMORY_OUTPUT_STREAM (memory));
  while (*text != '\0' && gn_sink_is_ready (&sink))
    {
      gsize length = strcspn (text, "\n");
      g_autofree char *raw = g_strndup (text, length);
      g_autofree char *printable = gn_text_printable (raw);

      g_string_append_printf (sink.text, "%s\n", printable);
      text += length + (text[length] == '\n');
    }
  return gn_sink_close (&sink, error) ? g_steal_pointer (&notes) : NULL;
}

/* @output: (nullable): standard output if NULL */
static GnExitStatus
convert_one (GnCommandLine *line, GnRunSet *runs, GPtrArray *sources, GFile *output)
{
  const GnConverter *converter = gn_view_find_converter (line->view);
  GnOptions *options = GN_OPTIONS (line->view);
  g_autoptr (GOutputStream) stream = output == NULL ? gn_console_open_output () : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) notes = NULL;
  g_autoptr (GPtrArray) summary = NULL;

  if (output != NULL &&
      !gn_check_destination (output, sources, GN_OPTIONS (line->load), &summary, &error))
    return gn_console_fail (error);
  if (output != NULL)
    notes = gn_convert_to_file (converter, runs, options, output, summary, NULL, &error);
  else if (isatty (STDOUT_FILENO))
    notes = convert_for_terminal (line, runs, stream, &error);
  else
    notes = gn_convert (converter, runs, options, stream, NULL, &error);

  if (notes == NULL)
    return output == NULL && error->domain == G_IO_ERROR ? gn_console_judge_output (error)
                                                         : gn_console_fail (error);
  gn_console_say_all (GN_MESSAGE_NOTE, notes);
  return GN_EXIT_DONE;
}

static GnExitStatus
convert (GnCommandLine *line, GnRunSet *runs, GPtrArray *sources, GPtrArray *outputs)
{
  GnExitStatus status = outputs->len == 0 ? convert_one (line, runs, sources, NULL) : GN_EXIT_DONE;

  for (guint i = 0; i < outputs->len; i++)
    if (convert_one (line, runs, sources, g_ptr_array_index (outputs, i)) != GN_EXIT_DONE)
      status = GN_EXIT_TROUBLE;
  return status;
}

static gboolean
save_sheets (GnCommandLine *line, GnResult *result, GPtrArray *sources, GError **error)
{
  g_autoptr (GList) names = g_hash_table_get_keys (gn_result_get_sheets (result));
  g_autoptr (GFile) folder = NULL;

  if (names == NULL)
    return TRUE;
  folder = g_file_new_for_path (gn_result_get_sheet_folder (result));
  for (GList *name = names; name != NULL; name = name->next)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, name->data);

      if (!gn_check_destination (file, sources, GN_OPTIONS (line->load), NULL, error))
        return FALSE;
    }
  return gn_write_tables_to_folder (gn_result_get_sheets (result), folder, NULL, error);
}

/* The first input of a comparison is its base. A summary is often given a wildcard, whose order is
 * the alphabet's, so there the dates come first. */
static gboolean
are_inputs_in_order (GnCommandLine *line, GnRunSet *runs)
{
  g_autoptr (GPtrArray) entries = gn_view_list_supported (line->view, runs);

  return g_strv_length (line->paths) > 1 &&
         !(GN_VIEW_GET_CLASS (line->view)->has_selected &&
           gn_order_for_comparison (entries, runs) == GN_BASE_EARLIEST);
}

/* @sources: (element-type GFile): the inputs, and the files that were read */
static GnExitStatus
answer (GnCommandLine *line, GnDocument *document, GPtrArray *sources, GPtrArray *outputs)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GnRunSet) runs = gn_pick_runs (line->common, document, line->view, &error);
  g_autoptr (GnResult) result = NULL;
  GnExitStatus status;

  if (runs == NULL || !check_outputs (line, outputs, sources, &error))
    return gn_console_fail (error);
  if (gn_command_line_writes_data (line))
    {
      g_autoptr (GnRunSet) for_people = runs;

      runs = gn_run_set_spell_out (for_people);
    }
  if (line->is_ordered || are_inputs_in_order (line, runs))
    gn_run_set_set_ordered (runs);
  say_run_warnings (line, runs, outputs);
  if (gn_view_find_converter (line->view) != NULL)
    return convert (line, runs, sources, outputs);

  result = gn_view_compute (line->view, runs, GN_COMPUTE_DEFAULT, NULL, &error);
  if (result == NULL)
    return gn_console_fail (error);
  gn_console_say_all (GN_MESSAGE_NOTE, gn_result_get_notes (result));
  /* A table for programs has no heading to say it in. */
  if (gn_result_get_filters (result) != NULL && gn_command_line_writes_data (line))
    gn_console_say (GN_MESSAGE_NOTE, "%s", gn_result_get_filters (result));
  say_unmatched (line, result, outputs);

  if (!save_sheets (line, result, sources, &error) ||
      (gn_saving_is_wanted (line) && !gn_saving_run (line, document, runs, result, &error)))
    return gn_console_fail (error);
  if (gn_saving_is_wanted (line) && outputs->len == 0)
    return GN_EXIT_DONE;
  status = outputs->len > 0 ? export_all (line, result, outputs)
                            : gn_console_print_result (result, line->style);
  return status == GN_EXIT_DONE && gn_result_has_failed (result) ? GN_EXIT_CHECK_FAILED : status;
}

/* Whether each input is one side of a comparison, whatever number of runs it holds. An analysis
 * knows no sides, so a figure that is saved names its runs. */
static gboolean
has_sides (GnCommandLine *line, GPtrArray *inputs)
{
  return GN_VIEW_GET_CLASS (line->view)->two_runs && inputs->len == 2 &&
         !gn_saving_is_wanted (line) && !gn_options_is_set (GN_OPTIONS (line->common), "run") &&
         !gn_options_is_set (GN_OPTIONS (line->common), "repeats");
}

static GnExitStatus
answer_for_sides (GnCommandLine *line, GPtrArray *inputs, GPtrArray *outputs)
{
  g_autoptr (GPtrArray) sides = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) sources = gn_files_copy (inputs);
  g_autoptr (GnDocument) document = NULL;

  for (guint i = 0; i < inputs->len; i++)
    {
      g_autoptr (GPtrArray) input = g_ptr_array_new ();
      g_autoptr (GnLoad) load = NULL;
      g_autoptr (GError) error = NULL;
      GnRun *side;

      g_ptr_array_add (input, inputs->pdata[i]);
      load = load_inputs (line, input, sources);
      if (load == NULL)
        return GN_EXIT_TROUBLE;
      side = gn_make_side (load->opened->runs, line->paths[i], line->view, &error);
      if (side == NULL)
        return gn_console_fail (error);
      g_ptr_array_add (sides, side);
    }
  gn_options_unset (GN_OPTIONS (line->common), "only-last");
  document = gn_document_new_for_runs (sides);
  return answer (line, document, sources, outputs);
}

GnExitStatus
gn_command_run (GnCommandLine *line)
{
  g_autoptr (GPtrArray) inputs = gn_files_for_paths ((const char *const *) line->paths);
  g_autoptr (GPtrArray) outputs = gn_files_for_paths (gn_options_get_list (line->common, "output"));
  g_autoptr (GPtrArray) sources = gn_files_copy (inputs);
  g_autoptr (GnLoad) load = NULL;
  g_autoptr (GError) error = NULL;
  GnExitStatus status;

  if (!check_outputs (line, outputs, inputs, &error) || !gn_saving_prepare (line, inputs, &error))
    return gn_console_fail (error);

  if (line->figure != NULL && !gn_options_is_set (GN_OPTIONS (line->figure), "rows") &&
      gn_options_is_set (GN_OPTIONS (line->style), "top"))
    gn_options_parse (GN_OPTIONS (line->figure), "rows", gn_options_get_text (line->style, "top"),
                      NULL);
  if (has_sides (line, inputs))
    return answer_for_sides (line, inputs, outputs);

  load = load_inputs (line, inputs, sources);
  if (load == NULL)
    return GN_EXIT_TROUBLE;
  if (load->is_analysis)
    {
      gn_follow_analysis (line->common, line->view, load);
      if (line->figure != NULL)
        gn_options_take_defaults (GN_OPTIONS (line->figure),
                                  GN_OPTIONS (gn_document_get_figure (load->document, line->view)));
    }
  status = answer (line, load->document, sources, outputs);
  return load->opened->errors->len > 0 ? GN_EXIT_TROUBLE : status;
}
