#include "config.h"

#include "charts/tree/gn-tree-tooltip.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/tree/gn-spans.h"
#include "model/gn-format.h"

/* A longer path loses its middle. */
#define FIRST_STEPS 4
#define LAST_STEPS 12
#define MAX_NAME_CHARS 56

static char *
format_value (GnTreeValues *values, double value)
{
  return gn_format_quantity (value, values->metric->unit, values->metric->digits);
}

char *
gn_tree_format_node (GnTreeValues *values, guint32 node)
{
  if (values->changes != NULL)
    return gn_format_difference (values->changes[node], values->change_unit,
                                 values->metric->digits);
  return format_value (values, values->inclusive[node]);
}

char *
gn_tree_name_self (GnTreeValues *values, guint32 node)
{
  g_autofree char *name = gn_text_readable (gn_tree_values_get_name (values, node));

  /* Translators: %s is a routine, without what it calls */
  return g_strdup_printf (_ ("%s (self)"), name);
}

char *
gn_tree_format_self (GnTreeValues *values, guint32 node)
{
  if (values->changes != NULL)
    return gn_format_difference (values->self_changes[node], values->change_unit,
                                 values->metric->digits);
  return format_value (values, values->exclusive[node]);
}

char *
gn_tree_format_percent (GnTreeValues *values, double value, guint32 whole)
{
  double percent = 100 * (value / values->inclusive[whole]);

  /* The sizes of a comparison are those of neither run. */
  if (values->changes != NULL)
    return NULL;
  return values->inclusive[whole] > 0 && isfinite (percent) ? gn_format_percent (percent) : NULL;
}

/* @whole: the node that the percent is of, or GN_NONE for none */
static void
add_value (GnTooltip *tooltip, GnTreeValues *values, const char *name, double value, guint32 whole)
{
  g_autofree char *label = gn_text_shorten (name, MAX_NAME_CHARS);
  g_autofree char *text = format_value (values, value);
  g_autofree char *percent = NULL;

  if (whole != GN_NONE)
    percent = gn_tree_format_percent (values, value, whole);
  gn_tooltip_add (tooltip, label, text, percent);
}

/* Steps above @root are there for the path's sake, and are no part of it to have a percent. */
static void
add_path (GnTooltip *tooltip, GnTreeValues *values, guint32 root, guint32 node)
{
  guint32 depth = values->nodes[node].depth;
  guint32 n_hidden = depth > FIRST_STEPS + LAST_STEPS + 1 ? depth - FIRST_STEPS - LAST_STEPS : 0;
  guint32 steps[FIRST_STEPS + LAST_STEPS + 1];
  guint n_steps = 0;

  for (guint32 level = depth; level > 0; level--, node = values->nodes[node].parent)
    if (level <= FIRST_STEPS || level > FIRST_STEPS + n_hidden)
      steps[n_steps++] = node;
  if (depth == 0)
    steps[n_steps++] = GN_TREE_TOP;

  for (guint i = 0; i < n_steps; i++)
    {
      guint32 step = steps[n_steps - 1 - i];

      if (i == FIRST_STEPS && n_hidden > 0)
        {
          g_autofree char *gap = g_strdup_printf (
              ngettext ("… %u more level", "… %u more levels", n_hidden), n_hidden);

          gn_tooltip_add (tooltip, gap, NULL, NULL);
        }
      add_value (tooltip, values, gn_tree_values_get_name (values, step), values->inclusive[step],
                 gn_node_is_within (values->nodes, step, root) ? root : GN_NONE);
    }
}

static void
add_spread (GnTooltip *tooltip, const GnMetric *metric, const GnCallStats *stats)
{
  const char *unit = metric->unit;

  gn_tooltip_add_quantity (tooltip, _ ("Mean per call"), stats->mean, unit, metric->digits);
  gn_tooltip_add_quantity (tooltip, _ ("Lowest per call"), stats->min, unit, metric->digits);
  gn_tooltip_add_quantity (tooltip, _ ("Highest per call"), stats->max, unit, metric->digits);
  gn_tooltip_add_quantity (tooltip, _ ("Standard deviation"), stats->stddev, unit, metric->digits);
}

static void
add_source (GnTooltip *tooltip, GnTreeValues *values, const GnNode *node)
{
  g_autofree char *file = g_path_get_basename (gn_call_tree_get_string (values->tree, node->file));
  g_autofree char *name = gn_text_shorten (file, MAX_NAME_CHARS);
  g_autofree char *place = g_strdup_printf ("%s:%u", name, (guint) node->line);

  gn_tooltip_add (tooltip, _ ("Source"), node->line > 0 ? place : name, NULL);
}

static void
add_self (GnTooltip *tooltip, GnTreeValues *values, guint32 root, guint32 node)
{
  gboolean is_time = gn_metric_is_time (values->metric);

  add_value (tooltip, values, is_time ? _ ("Self time") : _ ("Self"), values->exclusive[node],
             root);
}

static void
add_details (GnTooltip *tooltip, GnTreeValues *values, guint32 root, guint32 node)
{
  if (values->calls != NULL && !isnan (values->calls[node]))
    {
      g_autofree char *calls = gn_format_count (values->calls[node]);

      gn_tooltip_add (tooltip, _ ("Calls"), calls, NULL);
    }
  if (!isnan (values->exclusive[node]))
    add_self (tooltip, values, root, node);
  if (values->stats != NULL && values->stats[node].count > 1)
    add_spread (tooltip, values->metric, &values->stats[node]);
  if (values->nodes[node].file != GN_NONE)
    add_source (tooltip, values, &values->nodes[node]);

  if (values->nodes[node].running)
    gn_tooltip_add_note (tooltip, _ ("Still running when the profile was written."));
  /* Less than this is the rounding of the file's numbers. */
  if (values->children_sum[node] > 1.02 * fmax (values->inclusive[node], 0))
    gn_tooltip_add_note (tooltip, _ ("Its parts add up to more than it does, "
                                     "so they are drawn scaled to fit."));
}

static GnTooltip *
describe_tail (GnTreeValues *values, guint32 root, guint32 first)
{
  guint32 parent = values->nodes[first].parent;
  double before;
  guint32 n_before = gn_spans_count_before (values, first, &before);
  guint32 count = values->first_child[parent + 1] - values->first_child[parent] - n_before;
  g_autofree char *title =
      g_strdup_printf (ngettext ("%u smaller part", "%u smaller parts", count), count);
  GnTooltip *tooltip = gn_tooltip_new (title);

  add_path (tooltip, values, root, parent);
  add_value (tooltip, values, title, values->children_sum[parent] - before, root);
  gn_tooltip_end_section (tooltip);
  gn_tooltip_add (tooltip, _ ("Largest of them"), NULL, NULL);
  add_value (tooltip, values, gn_tree_values_get_name (values, first), values->inclusive[first],
             root);
  return tooltip;
}

static GnTooltip *
describe_self (GnTreeValues *values, guint32 root, guint32 node)
{
  g_autofree char *title = gn_tree_name_self (values, node);
  GnTooltip *tooltip = gn_tooltip_new (title);

  add_path (tooltip, values, root, node);
  gn_tooltip_end_section (tooltip);
  add_self (tooltip, values, root, node);
  gn_tooltip_add_note (tooltip,
                       _ ("Spent in the routine itself, or in calls that were not measured."));
  return tooltip;
}

GnTooltip *
gn_tree_tooltip_new (GnTreeValues *values, guint32 root, GnMark mark)
{
  GnTooltip *tooltip;

  if (mark.item >= gn_call_tree_get_n_nodes (values->tree))
    return NULL;
  if (mark.group == GN_GROUP_TAIL && mark.item != GN_TREE_TOP)
    return describe_tail (values, root, mark.item);
  if (mark.group == GN_GROUP_SELF)
    return describe_self (values, root, mark.item);

  tooltip = gn_tooltip_new (gn_tree_values_get_name (values, mark.item));
  add_path (tooltip, values, root, mark.item);
  gn_tooltip_end_section (tooltip);
  if (mark.item != GN_TREE_TOP)
    add_details (tooltip, values, root, mark.item);
  return tooltip;
}
