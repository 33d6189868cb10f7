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
