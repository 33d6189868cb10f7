/* The frame of a plot: axes with their ticks, labels and grid. */

#pragma once

#include "charts/axes/gn-axis.h"
#include "charts/scene/gn-shapes.h"

typedef struct
{
  GnAxis *x, *y;
  GnAxis *y2; /* nullable: on the right */
} GnAxes;

/* Finds the @plot that leaves room within @area for the axes' text.
 * Returns: FALSE if there is too little room for one */
gboolean gn_axes_measure (const GnAxes *self, GnScene *scene, GnRect area, GnRect *plot);

/* Fits the axes to @plot and draws them, before the data. Panels that share axes line up if they
 * are given plots of one size. Labels are shortened, turned or thinned to stay within @area. */
void gn_axes_add (const GnAxes *self, GnScene *scene, GnRect area, GnRect plot);
