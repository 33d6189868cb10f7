#include "config.h"

#include "app/pages/gn-metrics-page.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "app/pages/gn-panel-list.h"
#include "views/gpu/metrics/gn-metrics-tables.h"
#include "views/gpu/metrics/gn-metrics-view.h"

#define ADVICE_HEIGHT 110

struct _GnMetricsPage
{
  GnPage parent_instance;

  GnPanelList *panel_list;
  GtkLabel *panels_label;
  GtkMenuButton *panel_button;
  GtkWidget *advice_pane;
  GtkLabel *advice;
};

G_DEFINE_FINAL_TYPE (GnMetricsPage, gn_metrics_page, GN_TYPE_PAGE)

static void
show_panel_set (GnMetricsPage *self, GnMetricReport *report)
{
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);
  GnWorkload *workload =
      gn_run_get_workload (runs[gn_metric_report_get_baseline (report)].entry.run);
  const GnPanelSet *panels = gn_workload_get_panels (workload);

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->panels_label)),
                          gn_workload_get_vendor (workload) == GN_VENDOR_AMD);
  gtk_label_set_text (self->panels_label, panels->title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->panels_label), panels->description);
}

static void
show_verdicts (GnMetricsPage *self, GnMetricsResult *result)
{
  g_auto (GStrv) verdicts = gn_metrics_result_describe_limits (result, TRUE);
  g_autofree char *text = g_strjoinv (" ", verdicts);

  gn_page_set_headline (GN_PAGE (self), text);
}

/* @result: (nullable) */
static void
show_advice (GnMetricsPage *self, GnMetricsResult *result)
{
  GPtrArray *tables = result != NULL ? gn_metric_report_get_tables (result->report) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; tables != NULL && i < tables->len; i++)
    {
      g_autoptr (GPtrArray) paragraphs = gn_metrics_result_list_advice (result, tables->pdata[i]);

      for (guint j = 0; j < paragraphs->len; j++)
        g_string_append_printf (text, "%s%s%s", text->len > 0 ? "\n" : "", j > 0 ? "• " : "",
                                (char *) paragraphs->pdata[j]);
    }
  gtk_label_set_text (self->advice, text->str);
  gtk_widget_set_visible (self->advice_pane, text->len > 0);
}

static void
gn_metrics_page_show_result (GnPage *page, GnResult *result)
{
  GnMetricsPage *self = GN_METRICS_PAGE (page);
  GnMetricReport *report = result != NULL ? GN_METRICS_RESULT (result)->report : NULL;
  GnTable *sheet;
  GPtrArray *tables;

  gn_chart_view_set_chart (gn_page_get_chart_view (page),
                           result != NULL ? gn_result_get_chart (result) : NULL);
  gn_chart_view_set_selection (gn_page_get_chart_view (page), GN_NO_MARK);
  show_advice (self, report != NULL ? GN_METRICS_RESULT (result) : NULL);
  if (report == NULL)
    {
      gn_table_view_set_table (gn_page_get_table_view (page), NULL);
      return;
    }

  sheet = GN_METRICS_RESULT (result)->sheet;
  gn_table_view_set_table (gn_page_get_table_view (page),
                           sheet != NULL ? sheet : gn_result_get_table (result));
  tables = gn_metric_report_get_tables (report);
  gn_panel_list_update (self->panel_list, gn_result_get_choices (result, "block"),
                        tables->len == 1 ? ((GnReportTable *) tables->pdata[0])->id : NULL);
  gtk_menu_button_set_label (self->panel_button, gn_panel_list_get_title (self->panel_list));
  show_panel_set (self, report);
  show_verdicts (self, GN_METRICS_RESULT (result));
}

/* A row of the top kernels, or of the dispatches, selects what it lists. */
static void
gn_metrics_page_row_activated (GnPage *page, guint32 row)
{
  GnResult *result = gn_page_get_result (page);
  g_autofree char *value = NULL;
  const char *filter;

  if (result == NULL || GN_METRICS_RESULT (result)->sheet != NULL)
    return;
  value = gn_metrics_table_dup_filter (GN_METRICS_RESULT (result)->report,
                                       gn_result_get_table (result), row, &filter);
  if (value != NULL)
    gn_options_parse (GN_OPTIONS (gn_page_get_view (page)), filter, value, NULL);
}

static GtkWidget *
panel_set_row_new (GnMetricsPage *self)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "margin-start", 6, NULL);
  GtkWidget *button =
      gn_icon_button_new (GTK_TYPE_BUTTON, "folder-open-symbolic", _ ("Choose Panels"));

  self->panels_label = GTK_LABEL (gn_line_new ("", "caption"));
  g_object_set (self->panels_label, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.choose-panels");
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (self->panels_label));
  gtk_box_append (GTK_BOX (row), button);
  return row;
}

static void
gn_metrics_page_constructed (GObject *object)
{
  GnMetricsPage *self = GN_METRICS_PAGE (object);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkPopover *popover = g_object_new (GTK_TYPE_POPOVER, "child", box, "halign", GTK_ALIGN_START,
                                      "has-arrow", FALSE, NULL);

  G_OBJECT_CLASS (gn_metrics_page_parent_class)->constructed (object);

  self->panel_list = gn_panel_list_new (GN_OPTIONS (gn_page_get_view (GN_PAGE (self))));
  g_signal_connect_object (self->panel_list, "done", G_CALLBACK (gtk_popover_popdown), popover,
                           G_CONNECT_SWAPPED);
  gtk_box_append (box, GTK_WIDGET (self->panel_list));
  gtk_box_append (box, panel_set_row_new (self));
  self->panel_button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "has-frame", FALSE,
                                     "label", _ ("Metric Panels"), "margin-end", 6, NULL);
  gn_widget_set_accessible_name (self->panel_button, _ ("Metric Panels"));
  gn_option_bar_add_lead (gn_page_get_option_bar (GN_PAGE (self)), GTK_WIDGET (self->panel_button));

  self->advice = GTK_LABEL (gn_paragraph_new ("", "pane-header"));
  g_object_set (self->advice, "selectable", TRUE, "yalign", 0.0, NULL);
  self->advice_pane =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->advice, "hscrollbar-policy",
                    GTK_POLICY_NEVER, "height-request", ADVICE_HEIGHT, "visible", FALSE, NULL);
  gtk_box_append (gn_page_get_table_box (GN_PAGE (self)), self->advice_pane);
}

static void
gn_metrics_page_class_init (GnMetricsPageClass *klass)
{
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = gn_metrics_page_constructed;
  page_class->show_result = gn_metrics_page_show_result;
  page_class->row_activated = gn_metrics_page_row_activated;
}

static void
gn_metrics_page_init (GnMetricsPage *self)
{
}
