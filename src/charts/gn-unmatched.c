/* Which options of a figure name something that it lacks. */

#include "config.h"

#include <glib/gi18n.h>

#include "charts/gn-fitting.h"
#include "charts/scene/gn-scene-private.h"
#include "model/gn-text.h"

#define MAX_NAMES_LISTED 12

static gboolean
is_candidate (const GnTarget *target, GnTargetKind kind, GnTraits traits)
{
  return target->kind == kind && (target->traits & traits) == traits;
}

/* Returns: (transfer full) (nullable): the keys of the candidates */
static char *
list_keys (const GnScene *scene, GnTargetKind kind, GnTraits traits)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0, n_listed = 0; i < scene->targets->len && n_listed <= MAX_NAMES_LISTED; i++)
    if (is_candidate (scene->targets->pdata[i], kind, traits))
      g_string_append_printf (
          list, "%s%s", list->len > 0 ? ", " : "",
          n_listed++ < MAX_NAMES_LISTED ? ((const GnTarget *) scene->targets->pdata[i])->key : "…");
  return list->len > 0 ? gn_text_printable (list->str) : NULL;
}

static gboolean
is_matched (const GnScene *scene, const char *option, const char *item, GnTargetKind kind,
            GnTraits traits)
{
  for (guint i = 0; i < scene->targets->len; i++)
    {
      const GnTarget *target = scene->targets->pdata[i];

      if (is_candidate (target, kind, traits) &&
          (traits == GN_HAS_ORDER ? g_str_equal (item, target->key)
                                  : gn_figure_match_item (option, item, target->key) != NULL))
        return TRUE;
    }
  return FALSE;
}

static void
check_item (const GnScene *scene, const char *option, const char *item, GnTargetKind kind,
            GnTraits traits, GPtrArray *messages)
{
  g_autofree char *shown = gn_text_printable (item);
  g_autofree char *keys = list_keys (scene, kind, traits);

  if (is_matched (scene, option, item, kind, traits))
    return;
  g_ptr_array_add (
      messages,
      keys != NULL
          /* Translators: an option, its value, and a list of names */
          ? g_strdup_printf (_ ("--%s “%s” has no effect: it can name %s"), option, shown, keys)
          : g_strdup_printf (_ ("--%s “%s” has no effect on this figure"), option, shown));
}

static void
check_scale (GnFigure *figure, const GnScene *scene, gboolean is_vertical, GPtrArray *messages)
{
  const char *option = is_vertical ? "y-scale" : "x-scale";

  for (guint i = 0; i < scene->targets->len; i++)
    if (is_candidate (scene->targets->pdata[i], GN_TARGET_AXIS, GN_HAS_SCALE) &&
        ((const GnTarget *) scene->targets->pdata[i])->is_vertical == is_vertical)
      return;
  if (gn_figure_get_choice (figure, option) == GN_SCALE_LOG)
    g_ptr_array_add (messages, g_strdup_printf (_ ("--%s “%s” has no effect on this figure"),
                                                option, gn_options_get_text (figure, option)));
}

static gboolean
is_installed (const GnScene *scene, const char *family)
{
  static const char *const generic[] = { "serif", "sans", "sans-serif", "monospace", NULL };
  g_autofree char *wanted = g_utf8_casefold (family, -1);
  g_autofree PangoFontFamily **families = NULL;
  int n_families;

  pango_context_list_families (scene->context, &families, &n_families);
  for (int i = 0; i < n_families; i++)
    {
      g_autofree char *name = g_utf8_casefold (pango_font_family_get_name (families[i]), -1);

      if (g_str_equal (name, wanted))
        return TRUE;
    }
  return g_strv_contains (generic, wanted);
}

GPtrArray *
gn_figure_list_unmatched (GnFigure *figure, const GnScene *scene)
{
  static const struct
  {
    const char *option;
    GnTargetKind kind;
    GnTraits traits;
  } lists[] = {
    { "color", GN_TARGET_SERIES, GN_HAS_COLOR },     { "rename", GN_TARGET_SERIES },
    { "marker", GN_TARGET_SERIES, GN_HAS_MARKER },   { "dash", GN_TARGET_SERIES, GN_HAS_LINE },
    { "line-width", GN_TARGET_SERIES, GN_HAS_LINE }, { "axis-label", GN_TARGET_AXIS },
    { "axis-range", GN_TARGET_AXIS, GN_HAS_RANGE },  { "axis-unit", GN_TARGET_AXIS, GN_HAS_RANGE },
    { "axis-scale", GN_TARGET_AXIS, GN_HAS_SCALE },
  };
  GPtrArray *messages = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *family = gn_text_printable (gn_figure_get_text (figure, "font", ""));

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const char *const *item = gn_options_get_list (figure, lists[i].option); *item != NULL;
         item++)
      check_item (scene, lists[i].option, *item, lists[i].kind, lists[i].traits, messages);
  for (const char *const *item = gn_options_get_list (figure, "order"); *item != NULL; item++)
    {
      g_auto (GStrv) names = g_strsplit (*item, ",", -1);

      if (!is_matched (scene, "order", *item, GN_TARGET_SERIES, GN_HAS_ORDER))
        for (char **name = names; *name != NULL; name++)
          check_item (scene, "order", g_strstrip (*name), GN_TARGET_SERIES, GN_HAS_ORDER, messages);
    }
  check_scale (figure, scene, FALSE, messages);
  check_scale (figure, scene, TRUE, messages);
  if (*family != '\0' && !is_installed (scene, family))
    g_ptr_array_add (
        messages, g_strdup_printf (
                      _ ("The font “%s” is not installed, so another stands in for it"), family));
  for (guint i = 0; i < scene->remarks->len; i++)
    g_ptr_array_add (messages, gn_text_printable (scene->remarks->pdata[i]));
  return messages;
}
