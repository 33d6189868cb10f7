#include "config.h"

#include "charts/lines/gn-thin.h"

#include <math.h>

static double
column_of (GnPoint point, double column_width)
{
  return isfinite (point.y) ? floor (point.x / column_width) : NAN;
}

static void
keep (GArray *kept, guint index)
{
  if (kept->len == 0 || g_array_index (kept, guint, kept->len - 1) != index)
    g_array_append_val (kept, index);
}

GArray *
gn_thin_line (const GnPoint *points, guint n_points, double column_width)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint first = 0, end; first < n_points; first = end)
    {
      double column = column_of (points[first], column_width);
      guint least = first, greatest = first;

      for (end = first + 1; end < n_points && column_of (points[end], column_width) == column;
           end++)
        {
          if (points[end].y < points[least].y)
            least = end;
          if (points[end].y > points[greatest].y)
            greatest = end;
        }
      keep (kept, first);
      keep (kept, MIN (least, greatest));
      keep (kept, MAX (least, greatest));
      keep (kept, end - 1);
    }
  return kept;
}

/* Narrows @span, two fractions of the way from @from to @to, to what lies within @size of @start.
 */
static void
narrow_span (double *span, double from, double to, double start, double size)
{
  double enter = (start - 1e-6 - from) / (to - from);
  double leave = (start + size + 1e-6 - from) / (to - from);

  span[0] = fmax (span[0], fmin (enter, leave));
  span[1] = fmin (span[1], fmax (enter, leave));
}

gboolean
gn_cut_segment (GnPoint *ends, GnRect rect)
{
  GnPoint from = ends[0], to = ends[1];
  double span[] = { 0, 1 };

  narrow_span (span, from.x, to.x, rect.x, rect.width);
  narrow_span (span, from.y, to.y, rect.y, rect.height);
  for (int i = 0; i < 2; i++)
    if (span[i] != i)
      ends[i] = (GnPoint){ from.x + span[i] * (to.x - from.x), from.y + span[i] * (to.y - from.y) };
  return span[0] < span[1] && isfinite (from.x + from.y + to.x + to.y);
}
