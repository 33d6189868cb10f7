/* What the points and the roofs of a roofline share. */

#pragma once

#include <glib/gi18n.h>

#include "charts/lines/gn-line-chart.h"
#include "views/gpu/gn-roofline-chart.h"

/* A pipe and a precision. */
#define N_KINDS (GN_N_PIPES * GN_N_PRECISIONS)

/* Colours and markers by level; the palette's yellow would be too faint for a line. */
static const guint level_styles[GN_N_LEVELS] = { 5, 1, 2, 4 };
static const guint kind_styles[N_KINDS] = { 4, 5, 2, 6, 1, 0, 3, 11, 12, 0, 6, 1, 9, 10 };

typedef struct
{
  GPtrArray *points; /* GnTooltip, by item */
  GPtrArray *series; /* GnTooltip, nullable */
} GnRooflineTooltips;

typedef struct
{
  GnLineChart *chart;
  GnRooflineTooltips *tooltips;
  GArray *runs;
  GnPrecision precision;
  GnMemoryLevel level;
  gboolean is_used[N_KINDS];
  double longest_s;
} GnRooflineBuilder;

static inline const GnRooflineRun *
run_at (const GnRooflineBuilder *self, guint index)
{
  return &g_array_index (self->runs, GnRooflineRun, index);
}

static inline gboolean
shows_level (const GnRooflineBuilder *self, GnMemoryLevel level)
{
  return self->level == GN_N_LEVELS || self->level == level;
}

static inline const char *
name_level (const GnRooflineRun *run, GnMemoryLevel level)
{
  return gn_memory_level_get_name (level, run->bottlenecks->vendor);
}

static inline char *
name_peak (GnPipe pipe, const char *precisions)
{
  /* Translators: a precision, such as FP64, and the units of the GPU that compute in it */
  return g_strdup_printf (pipe == GN_PIPE_VECTOR ? _ ("%s vector") : _ ("%s matrix"), precisions);
}

/* @tooltip: (transfer full) (nullable) */
static inline guint
add_series (const GnRooflineBuilder *self, const GnSeries *series, GnTooltip *tooltip)
{
  g_ptr_array_add (self->tooltips->series, tooltip);
  return gn_line_chart_add_series (self->chart, series);
}

/* gn-roofline-roofs.c */
void gn_roofline_add_roofs (const GnRooflineBuilder *self);
