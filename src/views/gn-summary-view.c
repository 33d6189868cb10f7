#include "config.h"

#include "views/gn-summary-view.h"

#include <glib/gi18n.h>

#include "views/gn-scaling-view.h"

G_DEFINE_TYPE (GnSummaryView, gn_summary_view, GN_TYPE_VIEW)

static const GnOption options[] = {
  { "scaling", GN_OPTION_CHOICE, N_ ("Scaling"),
    N_ ("Whether the runs solve one problem (strong), or one that grows with the cores (weak); "
        "without it, nothing is said about scaling"),
    NULL, GN_OPTION_IN_TOOLBAR, gn_scaling_kind_choices },
};

static guint
gn_summary_view_rate (GnRun *run)
{
  return 1;
}

static gboolean
differ_in_cores (GnRunSet *runs)
{
  guint64 seen = 0;

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      guint64 cores = gn_run_get_cores (gn_run_set_get_picked (runs, i)->run);

      if (cores != 0 && seen != 0 && cores != seen)
        return TRUE;
      seen = MAX (seen, cores);
    }
  return FALSE;
}

static gboolean
gn_summary_view_compute (GnView *self, GnRequest *request, GError **error)
{
  const GnColumn columns[] = {
    { "finding", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "title", _ ("Finding"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "command", _ ("See"), GN_COLUMN_TEXT },
    { "run", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "value", "", GN_COLUMN_QUANTITY, .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "text", "", GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
  };
  GPtrArray *findings = gn_findings_new (self, request);
  GnTable *table = gn_table_new ();
  gboolean has_scaling = FALSE;

  g_object_set_data_full (G_OBJECT (request->result), "gn-findings", findings,
                          (GDestroyNotify) g_ptr_array_unref);
  gn_result_take_table (request->result, table);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < findings->len; i++)
    {
      const GnFinding *finding = findings->pdata[i];

      gn_table_append_text (table, finding->id);
      gn_table_append_text (table, finding->title);
      gn_table_append_text (table, GN_VIEW_GET_CLASS (finding->view)->command);
      gn_table_append_number (table, finding->run != GN_NONE ? (double) finding->run : NAN);
      gn_table_append_number (table, finding->value);
      gn_table_append_text (table, finding->unit);
      gn_table_append_text (table, finding->text);
      has_scaling |= g_str_equal (finding->id, "scaling");
    }

  if (!differ_in_cores (request->runs))
    gn_result_hide_option (request->result, "scaling");
  else if (!has_scaling && gn_options_get_choice (self, "scaling") == GN_SCALING_UNSTATED)
    gn_result_add_note (request->result, _ ("The runs differ in cores. For a finding on scaling, "
                                            "say whether it is strong or weak."));
  if (findings->len == 0)
    gn_result_add_note (request->result, _ ("These runs give no finding."));
  return !g_cancellable_set_error_if_cancelled (request->cancellable, error);
}

static void
gn_summary_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GPtrArray *findings = gn_summary_result_get_findings (result);
  const GnFinding *finding = mark.item < findings->len ? findings->pdata[mark.item] : NULL;

  if (finding != NULL)
    gn_links_add (links, GN_LINK_CLICK, g_object_ref (finding->view), finding->run, "%s",
                  finding->title);
}

static void
gn_summary_view_class_init (GnSummaryViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "summary";
  view_class->summary = N_ ("Say the few things that matter about the runs");
  view_class->examples = "gnomon-cli summary job/\n"
                         "gnomon-cli summary series/ --scaling weak";
  view_class->needs = N_ ("No run is picked");
  view_class->table_only = TRUE;
  view_class->uses_peers = TRUE;
  view_class->rate = gn_summary_view_rate;
  view_class->compute = gn_summary_view_compute;
  view_class->link = gn_summary_view_link;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_summary_view_init (GnSummaryView *self)
{
}

GPtrArray *
gn_summary_result_get_findings (GnResult *result)
{
  return g_object_get_data (G_OBJECT (result), "gn-findings");
}
