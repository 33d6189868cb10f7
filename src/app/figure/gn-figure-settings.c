/* The settings of a figure as a whole. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/figure/gn-setting.h"
#include "charts/bars/gn-bar-chart.h"
#include "charts/lines/gn-line-chart.h"
#include "charts/output/gn-sheet.h"

#define MIN_SIDE_MM 10
#define MAX_SIDE_MM 2000

static gboolean
set_preset (const GnSubject *subject, const char *value)
{
  g_object_set (subject->figure, "preset", value, "size", NULL, NULL);
  return TRUE;
}

static char *
spell_mm (double points)
{
  return gn_setting_spell_number (round (100 * points / GN_MM) / 100);
}

/* Returns: (transfer full) (nullable): one side, unless that is left to the preset or the chart */
static char *
get_side (const GnSubject *subject, gboolean is_height)
{
  double sides[2];

  gn_figure_get_size (subject->figure, &sides[0], &sides[1]);
  return gn_options_is_set (GN_OPTIONS (subject->figure), "size") && sides[is_height] > 0
             ? spell_mm (sides[is_height])
             : NULL;
}

static char *
get_width (const GnSubject *subject)
{
  return get_side (subject, FALSE);
}

static char *
get_height (const GnSubject *subject)
{
  return get_side (subject, TRUE);
}

static char *
get_default_width (const GnSubject *subject)
{
  double width, height;

  gn_figure_get_size (subject->figure, &width, &height);
  return spell_mm (width > 0 ? width : gn_scene_get_canvas (subject->scene)->width);
}

static char *
get_default_height (const GnSubject *subject)
{
  return spell_mm (gn_scene_get_canvas (subject->scene)->height);
}

/* @width, @height: (nullable): there is no height without a width */
static gboolean
set_size (const GnSubject *subject, const char *width, const char *height)
{
  g_autofree char *sides = width != NULL ? g_strjoin ("x", width, height, NULL) : NULL;
  g_autofree char *size = sides != NULL ? g_strconcat (sides, "mm", NULL) : NULL;

  g_object_set (subject->figure, "size", size, NULL);
  return TRUE;
}

static gboolean
set_width (const GnSubject *subject, const char *width)
{
  g_autofree char *height = get_height (subject);

  if (width != NULL)
    gn_options_unset (GN_OPTIONS (subject->figure), "preset");
  return set_size (subject, width, height);
}

static gboolean
set_height (const GnSubject *subject, const char *height)
{
  g_autofree char *width = get_default_width (subject);

  return set_size (subject,
                   height == NULL && gn_figure_get_choice (subject->figure, "preset") > 0 ? NULL
                                                                                          : width,
                   height);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (*(const char *const *) a, *(const char *const *) b);
}

static GnChoices *
list_fonts (const GnSubject *subject)
{
  GListModel *families = G_LIST_MODEL (pango_cairo_font_map_get_default ());
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < g_list_model_get_n_items (families); i++)
    {
      g_autoptr (PangoFontFamily) family = g_list_model_get_item (families, i);

      g_ptr_array_add (names, g_strdup (pango_font_family_get_name (family)));
    }
  g_ptr_array_sort (names, compare_names);
  gn_choices_add (choices, "", _ ("Default"));
  for (guint i = 0; i < names->len; i++)
    gn_choices_add (choices, names->pdata[i], NULL);
  return choices;
}

static char *
get_default_font_size (const GnSubject *subject)
{
  return gn_setting_spell_number (gn_scene_get_canvas (subject->scene)->font_size);
}

static char *
get_default_dpi (const GnSubject *subject)
{
  return gn_setting_spell_number (gn_figure_get_dpi (subject->figure));
}

/* Those on a sheet keep their own. */
static gboolean
has_legend (const GnSubject *subject)
{
  return !GN_IS_SHEET (subject->chart);
}

static gboolean
has_axes (const GnSubject *subject)
{
  GPtrArray *targets = gn_scene_list_targets (subject->scene);

  for (guint i = 0; i < targets->len && !GN_IS_SHEET (subject->chart); i++)
    if (((const GnTarget *) targets->pdata[i])->kind == GN_TARGET_AXIS)
      return TRUE;
  return FALSE;
}

static gboolean
has_bars (const GnSubject *subject)
{
  return has_axes (subject) && !GN_IS_LINE_CHART (subject->chart);
}

static gboolean
has_rows (const GnSubject *subject)
{
  return GN_IS_BAR_CHART (subject->chart) &&
         gn_bar_chart_is_ranking (GN_BAR_CHART (subject->chart));
}

static GnChoices *
list_counts (const char *const *counts)
{
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "", _ ("Automatic"));
  for (; *counts != NULL; counts++)
    gn_choices_add (choices, *counts, NULL);
  return choices;
}

static GnChoices *
list_rows (const GnSubject *subject)
{
  return list_counts (
      (const char *const[]){ "3", "4", "5", "6", "8", "10", "12", "15", "20", "30", NULL });
}

static gboolean
has_panels (const GnSubject *subject)
{
  return GN_IS_LINE_CHART (subject->chart);
}

static gboolean
has_columns (const GnSubject *subject)
{
  return GN_IS_SHEET (subject->chart) || has_panels (subject);
}

static GnChoices *
list_columns (const GnSubject *subject)
{
  return list_counts ((const char *const[]){ "1", "2", "3", "4", "5", "6", NULL });
}

static const GnSetting size[] = {
  { GN_SETTING_CHOICE, "preset", .set = set_preset },
  /* Translators: millimetres */
  { GN_SETTING_NUMBER, NULL, N_ ("Width"), .unit = N_ ("mm"), MIN_SIDE_MM, MAX_SIDE_MM, 5, 1,
    .get = get_width, .set = set_width, .get_default = get_default_width },
  { GN_SETTING_NUMBER, NULL, N_ ("Height"), .unit = N_ ("mm"), MIN_SIDE_MM, MAX_SIDE_MM, 5, 1,
    .get = get_height, .set = set_height, .get_default = get_default_height },
};

static const GnSetting text[] = {
  { GN_SETTING_CHOICE, "font", .has_search = TRUE, .list_choices = list_fonts },
  /* Translators: typographic points */
  { GN_SETTING_NUMBER, "font-size", .unit = N_ ("pt"), 2, 200, 0.5, 1,
    .get_default = get_default_font_size },
};

static const GnSetting layout[] = {
  { GN_SETTING_CHOICE, "legend", .is_offered = has_legend },
  { GN_SETTING_CHOICE, "grid", .is_offered = has_axes },
  { GN_SETTING_CHOICE, "values", .is_offered = has_bars },
  { GN_SETTING_CHOICE, "rows", .is_offered = has_rows, .list_choices = list_rows },
  { GN_SETTING_CHOICE, "columns", .is_offered = has_columns, .list_choices = list_columns },
  { GN_SETTING_SWITCH, "panel-letters", .hint = N_ ("(a), (b) and so on"),
    .is_offered = has_panels },
};

static const GnSetting colors[] = {
  { GN_SETTING_SWITCH, "grayscale", .hint = N_ ("With hatching, dashes and markers") },
  { GN_SETTING_CHOICE, "theme" },
  { GN_SETTING_SWITCH, "transparent" },
};

static const GnSetting png[] = {
  /* Translators: dots per inch */
  { GN_SETTING_NUMBER, "dpi", .unit = N_ ("dpi"), 10, 2400, 50, 0, .get_default = get_default_dpi },
};

const GnSettingGroup gn_figure_settings[] = {
  { N_ ("Size"), NULL, size, G_N_ELEMENTS (size) },
  { N_ ("Text"), NULL, text, G_N_ELEMENTS (text) },
  { N_ ("Layout"), NULL, layout, G_N_ELEMENTS (layout) },
  { N_ ("Colors"), NULL, colors, G_N_ELEMENTS (colors) },
  { N_ ("PNG Files"), NULL, png, G_N_ELEMENTS (png) },
  { NULL },
};
