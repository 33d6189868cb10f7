#include "config.h"

#include "views/compare/gn-members.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-elapsed.h"
#include "analysis/tree/gn-reduce.h"

static void
clear_member (gpointer data)
{
  g_clear_object (&((GnMember *) data)->run);
  g_clear_object (&((GnMember *) data)->values);
}

GArray *
gn_members_new (void)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (GnMember));

  g_array_set_clear_func (members, clear_member);
  return members;
}

GnCallTree *
gn_members_get_tree (GArray *members, guint index)
{
  return gn_run_get_call_tree (g_array_index (members, GnMember, index).run);
}

/* Returns: (nullable): the name of the base's first metric that every member has */
static const char *
find_common_metric (GArray *members)
{
  for (guint i = 0; i < gn_call_tree_get_n_metrics (gn_members_get_tree (members, 0)); i++)
    {
      const char *name = gn_call_tree_get_metric (gn_members_get_tree (members, 0), i)->name;
      guint n_having = 0;

      for (guint j = 0; j < members->len; j++)
        n_having += gn_call_tree_find_metric (gn_members_get_tree (members, j), name) != GN_NONE;
      if (n_having == members->len)
        return name;
    }
  return NULL;
}

static gboolean
reduce_member (GnView *options, GnRequest request, GnCompareFlags flags, GnMember *member,
               GError **error)
{
  GnRunEntry entry = { .run = member->run };
  g_autoptr (GnCallTree) tree = NULL;
  GnSelection selection;

  request.entry = &entry;
  tree = gn_explore_view_resolve (options, &request, &selection, error);
  if (tree == NULL)
    {
      g_prefix_error (error, "%s: ", member->label);
      return FALSE;
    }

  if ((flags & GN_COMPARE_ELAPSED) != 0 &&
      gn_metric_may_be_time (gn_call_tree_get_metric (tree, selection.metric)))
    {
      selection.takes_longest = selection.thread == GN_NONE;
      if (!gn_options_is_set (GN_OPTIONS (options), "reduce"))
        selection.reduce = GN_REDUCE_MAX;
      member->total = gn_reduce_total (tree, &selection, request.cancellable);
    }
  member->values = gn_reduce (tree, &selection, request.cancellable, error);
  if (member->values != NULL && isnan (member->total))
    member->total = member->values->inclusive[GN_TREE_TOP];
  return member->values != NULL;
}

/* Sets the options that were left unset, or that fell back on their defaults. */
static void
pin_options (GnView *options, GnResult *result)
{
  static const char *const names[] = { "metric", "rank", "thread" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const GnChoices *choices = gn_result_get_choices (result, names[i]);
      const char *value = choices->values->pdata[choices->current];

      if (gn_options_is_set (GN_OPTIONS (options), names[i]))
        g_object_set (options, names[i], *value != '\0' ? value : NULL, NULL);
    }
}

gboolean
gn_members_reduce (GnView *self, GnRequest *request, GnCompareFlags flags, GArray *members,
                   GError **error)
{
  g_autoptr (GnView) options = gn_options_copy (self);
  guint n_notes = gn_result_get_notes (request->result)->len;
  guint lead = 0;

  for (guint i = 1; i < members->len; i++)
    if (gn_call_tree_get_metric (gn_members_get_tree (members, i), 0)->n_ranks >
        gn_call_tree_get_metric (gn_members_get_tree (members, lead), 0)->n_ranks)
      lead = i;
  if (!gn_options_is_set (GN_OPTIONS (options), "metric"))
    g_object_set (options, "metric", find_common_metric (members), NULL);

  if (!reduce_member (options, *request, flags, &g_array_index (members, GnMember, lead), error))
    return FALSE;
  /* The caption says that these are breakdowns; that they stand in for a tree may be untrue. */
  if (gn_call_tree_get_kind (gn_members_get_tree (members, lead)) == GN_TREE_FROM_BREAKDOWN)
    g_ptr_array_set_size (gn_result_get_notes (request->result), (int) n_notes);
  pin_options (options, request->result);

  for (guint i = 0; i < members->len; i++)
    {
      g_autoptr (GnResult) scratch = gn_result_new ();
      GnRequest strict = { request->runs, NULL, GN_COMPUTE_DEFAULT, request->cancellable, scratch };

      if (i != lead &&
          !reduce_member (options, strict, flags, &g_array_index (members, GnMember, i), error))
        return FALSE;
    }
  return TRUE;
}

static const char *
name_unit (const GnMetric *metric)
{
  if (metric->unit == NULL)
    return _ ("unit not stated");
  return *metric->unit != '\0' ? metric->unit : _ ("a plain number");
}

/* Returns: what to multiply the values of @member by, or NaN */
static double
find_factor (const GnMember *member, const GnMember *first, GnCompareFlags flags, GError **error)
{
  const GnMetric *from = member->values->metric, *to = first->values->metric;
  gboolean is_normalized = (flags & GN_COMPARE_NORMALIZED) != 0;
  double factor = gn_operand_find_factor (member->values, is_normalized ? NULL : to);

  if (!isnan (factor))
    return factor;
  if (is_normalized)
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("%s: %s has no total to normalize by"), member->label, from->name);
  else
    g_set_error (
        error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
        _ ("“%s” has %s (%s) and “%s” has %s (%s), which do not convert; only their shares "
           "can be compared, with diff --normalize"),
        first->label, to->name, name_unit (to), member->label, from->name, name_unit (from));
  return NAN;
}

GnDifference *
gn_members_subtract (GnRequest *request, GnCompareFlags flags, GArray *members, GError **error)
{
  const GnMember *first = &g_array_index (members, GnMember, 0);
  const GnMetric *metric = first->values->metric;
  g_autofree GnOperand *operands = g_new (GnOperand, members->len);
  GnMetricInfo info = { metric->name, NULL,
                        (flags & GN_COMPARE_NORMALIZED) != 0 ? "%" : metric->unit, metric->digits,
                        metric->is_gauge };

  for (guint i = 0; i < members->len; i++)
    {
      const GnMember *member = &first[i];

      operands[i] = (GnOperand){ member->side, member->values, member->total,
                                 find_factor (member, first, flags, error) };
      if (isnan (operands[i].factor))
        return NULL;
    }
  return gn_difference_new (operands, members->len, &info, request->cancellable, error);
}
