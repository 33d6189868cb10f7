#include "config.h"

#include "charts/tree/gn-spans.h"

#include <float.h>
#include <math.h>

#include "charts/scene/gn-shapes.h"

/* A tail this much thinner than the thinnest span could not be seen. */
#define INVISIBLE 0.1

static double
size_of (GnTreeValues *values, guint32 node)
{
  double value = values->inclusive[node];

  return isfinite (value) && value > 0 ? value : 0;
}

/* The part of @parent that children with a total of @size cover. */
static double
share_of (GnTreeValues *values, guint32 parent, double size)
{
  double whole = fmax (size_of (values, parent), values->children_sum[parent]);

  return whole > 0 ? fmin (size, G_MAXDOUBLE) / fmin (whole, G_MAXDOUBLE) : 0;
}

double
gn_spans_get_share (GnTreeValues *values, guint32 node)
{
  return share_of (values, values->nodes[node].parent, size_of (values, node));
}

double
gn_span_get_filled (const GnSpan *self, GnTreeValues *values)
{
  return (self->end - self->start) *
         share_of (values, self->node, values->children_sum[self->node]);
}

static void
append_children (GArray *spans, GnTreeValues *values, guint index, double min_width, double from,
                 double to)
{
  GnSpan parent = g_array_index (spans, GnSpan, index);
  double width = parent.end - parent.start;
  double limit = fmin (parent.end, parent.start + gn_span_get_filled (&parent, values));
  GnSpan span = { .parent = index, .level = parent.level + 1, .end = parent.start };
  guint32 n_children;
  const guint32 *children = gn_tree_values_get_children (values, parent.node, &n_children);

  for (guint32 i = 0; i < n_children && spans->len <= GN_MAX_SPANS && span.end < to; i++)
    {
      double own = width * gn_spans_get_share (values, children[i]);

      if (values->inclusive[children[i]] == INFINITY)
        continue;

      span.node = children[i];
      span.start = span.end;
      span.end = own < min_width ? limit : fmin (limit, span.start + own);
      span.is_tail = own < min_width && i + 1 < n_children && size_of (values, children[i + 1]) > 0;
      if (span.end - span.start >= min_width * INVISIBLE && span.end > from)
        g_array_append_val (spans, span);
      if (own < min_width)
        break;
    }
}

GArray *
gn_spans_new (GnTreeValues *values, guint32 root, guint max_level, double min_width)
{
  return gn_spans_new_between (values, root, max_level, min_width, 0, 1);
}

GArray *
gn_spans_new_between (GnTreeValues *values, guint32 root, guint max_level, double min_width,
                      double from, double to)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (GnSpan));
  GnSpan whole = { .node = root, .parent = GN_NONE, .end = 1 };

  min_width = fmax (min_width, fmax (1e-6 * (to - from), DBL_EPSILON));
  do
    {
      g_array_set_size (spans, 0);
      g_array_append_val (spans, whole);
      for (guint i = 0; i < spans->len && spans->len <= GN_MAX_SPANS; i++)
        {
          const GnSpan *span = &g_array_index (spans, GnSpan, i);

          if (span->level < max_level && !span->is_tail && span->end - span->start >= min_width)
            append_children (spans, values, i, min_width, from, to);
        }
      min_width *= 1.5;
    }
  while (spans->len > GN_MAX_SPANS);
  return spans;
}

void
gn_spans_add_self_values (GArray *spans, GnTreeValues *values, double min_width)
{
  guint n_spans = spans->len;
  g_autofree guint8 *is_parent = g_new0 (guint8, n_spans);

  /* The children of the root may all be too small to see. */
  is_parent[0] = values->levels_below[g_array_index (spans, GnSpan, 0).node] > 0;
  for (guint i = 1; i < n_spans; i++)
    is_parent[g_array_index (spans, GnSpan, i).parent] = TRUE;

  for (guint i = 0; i < n_spans; i++)
    {
      GnSpan parent = g_array_index (spans, GnSpan, i);
      GnSpan span = { parent.node, i, parent.level + 1, .is_self = TRUE };
      double own = values->exclusive[parent.node];

      if (!is_parent[i] || !(own > 0))
        continue;
      span.start = parent.start + gn_span_get_filled (&parent, values);
      span.end = fmin (parent.end, span.start + (parent.end - parent.start) *
                                                    share_of (values, parent.node, own));
      if (span.end - span.start >= min_width)
        g_array_append_val (spans, span);
    }
}

GnMark
gn_span_get_mark (const GnSpan *self, GnTreeValues *values)
{
  if (self->is_self)
    return (GnMark){ self->node, GN_GROUP_SELF };
  return (GnMark){ self->node, self->is_tail ? GN_GROUP_TAIL : values->nodes[self->node].name };
}

guint32
gn_spans_count_before (GnTreeValues *values, guint32 node, double *sum)
{
  guint32 n_siblings, count = 0;
  const guint32 *siblings =
      gn_tree_values_get_children (values, values->nodes[node].parent, &n_siblings);

  for (*sum = 0; count < n_siblings && siblings[count] != node; count++)
    *sum += size_of (values, siblings[count]);
  return count;
}

void
gn_spans_locate (GnTreeValues *values, guint32 ancestor, guint32 node, double *start, double *width)
{
  *start = 0;
  *width = 1;
  for (; node != ancestor; node = values->nodes[node].parent)
    {
      double share = gn_spans_get_share (values, node);
      double before;

      gn_spans_count_before (values, node, &before);
      *start = share_of (values, values->nodes[node].parent, before) + *start * share;
      *width *= share;
    }
}
