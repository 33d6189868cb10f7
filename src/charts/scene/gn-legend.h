/* The key to a chart's colours: beside it, below it, or in a corner of its plot. */

#pragma once

#include "charts/scene/gn-targets.h"

typedef enum
{
  GN_SWATCH_BOX,
  GN_SWATCH_LINE,
  GN_SWATCH_MARKER,
  GN_SWATCH_LINE_AND_MARKER,
  GN_SWATCH_RING,
  GN_SWATCH_ERROR_BAR,
} GnSwatch;

typedef struct
{
  guint32 group; /* the entry's mark is the whole of this group */
  const char *name;
  const char *detail; /* nullable: a short text after the name, such as a percent */
  GnStyle style;      /* a line, a ring or an error bar takes its stroke; the others their fill */
  GnSwatch swatch;
  GnMarker marker;
  gboolean is_off;
  gboolean is_typed; /* its name is the user's */
  gboolean
      is_stacked; /* the first entries, from the bottom up; a list has them from the top down */
  gboolean has_formula; /* its detail is one, with scripts */
  const char *letter;   /* nullable: stands in its box, which is then larger, even for "" */
} GnLegendEntry;

typedef struct _GnLegend GnLegend;

/* The entry of a series that gn_scene_dress_series() has given @look. */
GnLegendEntry gn_legend_entry_for (GnScene *scene, guint32 group, const GnLook *look,
                                   GnSwatch swatch);
GnLegendEntry gn_legend_entry_for_errors (GnScene *scene, const char *name);

/* Adds the swatch of @entry alone, to fill the canvas. */
void gn_legend_add_swatch (GnScene *scene, const GnLegendEntry *entry);

/* Takes its room out of @area, unless it goes into a corner. Names are whole where they can be.
 * Entries that do not fit are counted in a last one, which leaves the scene incomplete.
 * @max_width: of a legend on the right, or 0 for a share of @area */
void gn_legend_add (GnScene *scene, GnLegendPlace place, const GnLegendEntry *entries,
                    guint n_entries, double max_width, GnRect *area);
