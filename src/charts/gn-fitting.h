/* Fits a chart to its figure: the size of an export, and whether the options found what they name.
 */

#pragma once

#include "charts/gn-chart.h"

/* Lays @chart out as it is exported. A side that @figure leaves open is chosen to suit the chart.
 * @needed_size: (out) (transfer full) (optional): NULL if everything fits; otherwise a value for
 * the option "size" at which it would. Returns: (transfer full) */
GnScene *gn_chart_lay_out_figure (GnChart *chart, GnFigure *figure, char **needed_size);

/* Returns: what @chart suggests for the width of @canvas, and what its titles and key take besides
 */
double gn_chart_choose_height (GnChart *chart, GnFigure *figure, const GnCanvas *canvas);

/* Returns: (transfer full) (element-type utf8): a sentence for each option of @figure that has had
 * no effect on @scene, such as a colour for a name that it lacks */
GPtrArray *gn_figure_list_unmatched (GnFigure *figure, const GnScene *scene);
