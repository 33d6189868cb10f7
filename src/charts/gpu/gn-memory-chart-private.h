#pragma once

#include "charts/gpu/gn-memory-chart.h"

struct _GnMemoryChart
{
  GnChart parent_instance;

  GnUnitBox units[GN_N_UNITS];
  GnTooltip *tooltips[GN_N_UNITS];
  GStringChunk *texts;
};

/* gn-memory-layout.c */
void gn_memory_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area);
double gn_memory_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em);
