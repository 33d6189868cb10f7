/* Checks that every chart's test makes of its layout. */

#pragma once

#include "charts/gn-chart.h"

/* Fails if a label overlaps another, leaves the canvas or is upside down. */
void gn_test_check_labels (const GnScene *scene);

typedef void (*GnTestSceneFunc) (GnChart *chart, const GnScene *scene);

/* Zooms @chart as far in as it goes and out again, and has @check look at each step. */
void gn_test_walk_zooms (GnChart *chart, const GnCanvas *canvas, GnTestSceneFunc check);

/* Lays @chart out from absurdly small to large, on screen and for export, with the legend in each
 * place, and zoomed; checks the labels, and paints, describes and steps through the marks. */
void gn_test_check_chart (GnChart *chart);

/* Paints what a hover on @mark and its selection add to the picture of @scene. */
void gn_test_paint_focus (GnChart *chart, const GnScene *scene, GnMark mark, cairo_t *cr);

/* A light canvas with a font size of 10. Returns: (transfer full) */
GnScene *gn_test_layout (GnChart *chart, double width, double height, GnFigure *figure);

/* Returns: (transfer full): the labels in order, each between bars: "|main|2 s|" */
char *gn_test_scene_text (const GnScene *scene);

/* Returns: (transfer full): a line "label|value|detail" for each row */
char *gn_test_tooltip_text (GnChart *chart, GnMark mark);
