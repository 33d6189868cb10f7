/* The key to a chart's colours, beside or below it. */

#pragma once

#include "charts/gn-figure.h"
#include "charts/scene/gn-shapes.h"

typedef enum
{
  GN_SWATCH_BOX,
  GN_SWATCH_LINE,
  GN_SWATCH_MARKER,
  GN_SWATCH_LINE_AND_MARKER,
} GnSwatch;

typedef struct
{
  guint32 group; /* the entry's mark is the whole of this group */
  const char *name;
  const char *detail; /* nullable: a short text after the name, such as a percent */
  GnStyle style;      /* a line takes its stroke, and a box or a marker its fill */
  GnSwatch swatch;
  GnMarker marker;
  gboolean is_off;
} GnLegendEntry;

/* Adds the swatch of @entry alone, to fill the canvas. */
void gn_legend_add_swatch (GnScene *scene, const GnLegendEntry *entry);

/* Takes its room out of @area. Entries that do not fit are counted in a last one.
 * @max_width: of a legend on the right, or 0 for about a third of @area */
void gn_legend_add (GnScene *scene, GnLegendPlace place, const GnLegendEntry *entries,
                    guint n_entries, double max_width, GnRect *area);
