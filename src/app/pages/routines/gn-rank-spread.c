#include "config.h"

#include "app/pages/routines/gn-rank-spread.h"

#include <glib/gi18n.h>

#include "analysis/balance/gn-rank-totals.h"
#include "app/chart/gn-chart-view.h"
#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "charts/tree/gn-rank-strip.h"
#include "model/gn-format.h"

#define CHART_HEIGHT 96

struct _GnRankSpread
{
  GtkBox parent_instance;

  GnView *view;
  GtkLabel *name, *numbers;
  GnChartView *chart_view;
  GCancellable *task;
  GnTreeResult *result; /* what is on show; nullable */
  char *summary;        /* likewise: its numbers, while no rank is pointed at */
};

typedef struct
{
  GnTreeResult *result;
  guint32 node;
  gboolean by_name;
  char *summary; /* set by the task */
} Routine;

G_DEFINE_FINAL_TYPE (GnRankSpread, gn_rank_spread, GTK_TYPE_BOX)

static const GnMetric *
get_metric (GnTreeResult *result)
{
  return gn_call_tree_get_metric (result->top_down, result->selection.metric);
}

static void
routine_free (gpointer data)
{
  g_object_unref (((Routine *) data)->result);
  g_free (((Routine *) data)->summary);
  g_free (data);
}

static guint32
find_namesake (GnCallTree *tree, const char *name)
{
  guint32 id = gn_call_tree_find_string (tree, name);
  guint32 node = gn_call_tree_get_n_nodes (tree) - 1;

  while (node > GN_TREE_TOP && gn_call_tree_get_nodes (tree)[node].name != id)
    node--;
  return node;
}

static char *
summarize (const GnMetric *metric, const GnWorkerSpread *spread)
{
  g_autofree char *min = gn_format_quantity (spread->min, metric->unit, metric->digits);
  g_autofree char *mean = gn_format_quantity (spread->mean, metric->unit, metric->digits);
  g_autofree char *max = gn_format_quantity (spread->max, metric->unit, metric->digits);

  if (spread->max_worker == GN_NONE)
    return g_strdup (_ ("Not measured"));
  /* Translators: three amounts, and the number of a rank, on two lines */
  return g_strdup_printf (_ ("%s to %s, with a mean of %s\nHighest on rank %u"), min, max, mean,
                          metric->ranks[spread->max_worker]);
}

static gpointer
draw (gpointer input, GCancellable *cancellable, GError **error)
{
  Routine *routine = input;
  GnTreeResult *result = routine->result;
  const char *name = gn_tree_values_get_name (result->values, routine->node);
  gboolean is_bottom_up = result->values->tree != result->top_down;
  gboolean by_name = routine->node != GN_TREE_TOP && (routine->by_name || is_bottom_up);
  GnWorkerSpread spread;
  double *totals = gn_rank_totals_new (
      result->top_down, &result->selection,
      by_name ? find_namesake (result->top_down, name) : routine->node, by_name, &spread);
  GnChart *chart =
      gn_rank_strip_new (result->top_down, get_metric (result), name, totals, spread.mean);
  g_autofree char *readable = gn_text_readable (name);
  /* Translators: %s is a routine */
  g_autofree char *title =
      g_strdup_printf (by_name ? _ ("All calls of %s, by rank") : _ ("%s by rank"), readable);

  routine->summary = summarize (get_metric (result), &spread);
  gn_chart_set_titles (chart, title, NULL);
  return chart;
}

static void
drawn (gpointer owner, gpointer input, gpointer chart, const GError *error)
{
  GnRankSpread *self = owner;
  GnTreeResult *result = ((Routine *) input)->result;
  GnMark chosen = GN_NO_MARK;

  for (guint32 i = 0; i < get_metric (result)->n_ranks; i++)
    if (get_metric (result)->ranks[i] == result->selection.rank)
      chosen.item = i;

  g_set_object (&self->result, result);
  gn_chart_view_set_chart (self->chart_view, chart);
  gn_chart_view_set_selection (self->chart_view, chosen);
  gtk_label_set_text (self->name, gn_chart_get_title (chart));
  g_free (self->summary);
  self->summary = g_strdup (((Routine *) input)->summary);
  gtk_label_set_text (self->numbers, self->summary);
}

static void
hovered_cb (GnRankSpread *self, const GnMark *mark)
{
  GnChart *chart = gn_chart_view_get_chart (self->chart_view);
  g_autoptr (GnTooltip) tooltip = chart != NULL ? gn_chart_describe (chart, *mark) : NULL;
  g_autofree char *text = NULL;

  if (tooltip != NULL && tooltip->rows->len > 0)
    text = g_strjoin ("\n", tooltip->title, g_array_index (tooltip->rows, GnTooltipRow, 0).value,
                      NULL);
  if (chart != NULL)
    gtk_label_set_text (self->numbers, text != NULL ? text : self->summary);
}

static void
show_all_ranks (GnRankSpread *self)
{
  gn_options_unset (GN_OPTIONS (self->view), "rank");
}

static void
activated_cb (GnRankSpread *self, const GnMark *mark)
{
  g_autofree char *number = NULL;

  if (self->result == NULL || mark->item >= get_metric (self->result)->n_ranks)
    return;
  if (get_metric (self->result)->ranks[mark->item] != self->result->selection.rank)
    number = g_strdup_printf ("%u", get_metric (self->result)->ranks[mark->item]);
  g_object_set (self->view, "rank", number, NULL);
}

static void
gn_rank_spread_dispose (GObject *object)
{
  GnRankSpread *self = GN_RANK_SPREAD (object);

  gn_task_cancel (&self->task);
  g_clear_object (&self->result);
  g_clear_pointer (&self->summary, g_free);
  g_clear_object (&self->view);

  G_OBJECT_CLASS (gn_rank_spread_parent_class)->dispose (object);
}

static void
gn_rank_spread_class_init (GnRankSpreadClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_rank_spread_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "rankspread");
}

static GtkLabel *
append_line (GnRankSpread *self, const char *style_class)
{
  GtkWidget *label = gn_line_new (NULL, style_class);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  gtk_box_append (GTK_BOX (self), label);
  return GTK_LABEL (label);
}

static void
gn_rank_spread_init (GnRankSpread *self)
{
  self->name = append_line (self, "caption-heading");
  self->numbers = append_line (self, "caption");
  self->chart_view = g_object_new (GN_TYPE_CHART_VIEW, "height-request", CHART_HEIGHT, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->chart_view));
  g_signal_connect_object (self->chart_view, "hovered", G_CALLBACK (hovered_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->chart_view, "activated", G_CALLBACK (activated_cb), self);
  g_signal_connect_swapped (self->chart_view, "secondary", G_CALLBACK (show_all_ranks), self);
  g_signal_connect_swapped (self->chart_view, "reset", G_CALLBACK (show_all_ranks), self);
}

GnRankSpread *
gn_rank_spread_new (GnView *view)
{
  GnRankSpread *self = g_object_new (GN_TYPE_RANK_SPREAD, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "visible", FALSE, NULL);

  self->view = g_object_ref (view);
  return self;
}

void
gn_rank_spread_show (GnRankSpread *self, GnTreeResult *result, guint32 node, gboolean by_name)
{
  static const GnTask task = { draw, drawn, routine_free, g_object_unref };
  const GnMetric *metric = result != NULL && result->values != NULL ? get_metric (result) : NULL;
  /* A derived metric is computed from reduced values, and roots that overlap have no total. */
  gboolean has_ranks = metric != NULL && metric->n_ranks > 1 && metric->formula == NULL &&
                       (node != GN_TREE_TOP || gn_metric_has_self_values (metric));

  gtk_widget_set_visible (GTK_WIDGET (self), has_ranks);
  if (has_ranks)
    {
      gn_task_start (
          &self->task, &task, self,
          g_memdup2 (&(Routine){ g_object_ref (result), node, by_name }, sizeof (Routine)));
      return;
    }
  gn_task_cancel (&self->task);
  g_clear_object (&self->result);
  gn_chart_view_set_chart (self->chart_view, NULL);
}
