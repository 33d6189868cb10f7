#include "config.h"

#include "charts/scene/gn-targets.h"

#include "charts/scene/gn-scene-private.h"
#include "model/gn-text.h"

#define N_DASHES (GN_DASH_DASH_DOT + 1)
#define N_HATCHES (GN_HATCH_CROSSED + 1)

static void
free_target (gpointer data)
{
  GnTarget *target = data;

  g_free (target->key);
  g_free (target->text);
  g_free (target->unit);
  g_free (target->table_unit);
  g_free (target->tick_unit);
  g_array_unref (target->boxes);
  g_array_unref (target->groups);
  g_free (target);
}

void
gn_scene_init_targets (GnScene *self)
{
  self->targets = g_ptr_array_new_with_free_func (free_target);
  for (gsize i = 0; i < G_N_ELEMENTS (self->gray_names); i++)
    self->gray_names[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->remarks = g_ptr_array_new_with_free_func (g_free);
  for (guint kind = 0; kind < GN_N_TARGET_KINDS; kind++)
    self->targets_by_key[kind] = g_hash_table_new (g_str_hash, g_str_equal);
}

void
gn_scene_clear_targets (GnScene *self)
{
  for (guint kind = 0; kind < GN_N_TARGET_KINDS; kind++)
    g_hash_table_unref (self->targets_by_key[kind]);
  for (gsize i = 0; i < G_N_ELEMENTS (self->gray_names); i++)
    g_hash_table_unref (self->gray_names[i]);
  g_ptr_array_unref (self->remarks);
  g_ptr_array_unref (self->targets);
}

GPtrArray *
gn_scene_list_targets (const GnScene *self)
{
  return self->targets;
}

const GnTarget *
gn_scene_find_target (const GnScene *self, GnTargetKind kind, const char *key)
{
  return g_hash_table_lookup (self->targets_by_key[kind], key);
}

static gboolean
lies_in (const GnTarget *target, GnPoint point)
{
  for (guint i = 0; i < target->boxes->len; i++)
    if (gn_rect_get_distance (&g_array_index (target->boxes, GnRect, i), point) == 0)
      return TRUE;
  return FALSE;
}

const GnTarget *
gn_scene_pick_target (const GnScene *self, double x, double y)
{
  GnMark mark = gn_scene_pick (self, x, y);
  const GnTarget *around = NULL, *marked = NULL;

  for (guint i = 0; i < self->targets->len; i++)
    {
      const GnTarget *target = self->targets->pdata[i];

      /* A name wins over the axis that it is on. */
      if (lies_in (target, (GnPoint){ x, y }) &&
          (around == NULL || target->kind == GN_TARGET_SERIES))
        around = target;
      for (guint j = 0; j < target->groups->len && marked == NULL; j++)
        if (g_array_index (target->groups, guint32, j) == mark.group)
          marked = target;
    }
  return around != NULL ? around : marked;
}

GnTarget *
gn_scene_add_target (GnScene *self, GnTargetKind kind, const char *key, const char *text,
                     const GnRect *box)
{
  GnTarget *target = g_hash_table_lookup (self->targets_by_key[kind], key);

  if (self->canvas.on_screen)
    return NULL;
  if (target == NULL)
    {
      target = g_new (GnTarget, 1);
      *target = (GnTarget){ kind, g_strdup (key), g_strdup (text),
                            .boxes = g_array_new (FALSE, FALSE, sizeof (GnRect)),
                            .groups = g_array_new (FALSE, FALSE, sizeof (guint32)) };
      g_ptr_array_add (self->targets, target);
      g_hash_table_insert (self->targets_by_key[kind], target->key, target);
    }
  if (box != NULL)
    g_array_append_vals (target->boxes, box, 1);
  return target;
}

void
gn_scene_add_remark (GnScene *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  if (!g_ptr_array_find_with_equal_func (self->remarks, text, g_str_equal, NULL))
    g_ptr_array_add (self->remarks, g_steal_pointer (&text));
}

/* Neighbours differ in two ways at once, and the cycles have no common factor, so that 20 areas
 * and 84 lines are all different. */
static GnLook
make_gray (GnScene *self, GnLook look, GnTraits traits)
{
  static const double area_shades[] = { 0.68, 0.1, 0.36, 0, 0.86 },
                      line_shades[] = { 1, 0.55, 0.8 };
  const GnTheme *theme = gn_scene_get_theme (self);
  GHashTable *seen = self->gray_names[(traits & GN_HAS_AREA) != 0];
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (seen, look.name));

  if (!g_hash_table_contains (seen, look.name))
    {
      index = g_hash_table_size (seen);
      g_hash_table_insert (seen, g_strdup (look.name), GUINT_TO_POINTER (index));
    }
  look.color =
      gn_color_mix (theme->background, theme->text,
                    traits & GN_HAS_AREA ? area_shades[index % G_N_ELEMENTS (area_shades)]
                                         : line_shades[index % G_N_ELEMENTS (line_shades)]);
  look.hatch = index % N_HATCHES;
  look.dash = index % N_DASHES;
  look.marker = index % GN_MARKER_NONE;
  return look;
}

static GnLook
apply_options (GnFigure *figure, GnLook look)
{
  const char *color = gn_figure_get_for (figure, "color", look.name);
  const char *width = gn_figure_get_for (figure, "line-width", look.name);
  const char *name = gn_figure_get_for (figure, "rename", look.name);
  int marker = gn_find_choice (gn_marker_choices, gn_figure_get_for (figure, "marker", look.name));
  int dash = gn_find_choice (gn_dash_choices, gn_figure_get_for (figure, "dash", look.name));

  if (color != NULL)
    gn_color_parse (color, &look.color);
  if (width != NULL)
    look.line_width = g_ascii_strtod (width, NULL);
  if (marker >= 0)
    look.marker = marker;
  if (dash >= 0)
    look.dash = dash;
  if (name != NULL)
    look.name = name;
  look.is_renamed = name != NULL;
  return look;
}

static void
add_group (GnTarget *target, guint32 group)
{
  GArray *groups = target->groups;

  if (group != GN_NONE &&
      (groups->len == 0 || g_array_index (groups, guint32, groups->len - 1) != group))
    g_array_append_val (groups, group);
}

GnLook
gn_scene_dress_series (GnScene *self, guint32 group, GnLook look, GnTraits traits)
{
  const char *key = look.name;
  GnTarget *target;

  if (key == NULL || self->canvas.on_screen)
    return look;

  look = apply_options (self->figure, self->canvas.is_gray ? make_gray (self, look, traits) : look);
  target = gn_scene_add_target (self, GN_TARGET_SERIES, key, look.name, NULL);
  if (target->traits == 0)
    target->look = look;
  target->look.name = NULL;
  target->traits |= traits | GN_HAS_COLOR;
  add_group (target, group);
  return look;
}

const char *
gn_scene_rename (GnScene *self, guint32 group, const char *name, const GnRect *box,
                 gboolean *is_typed)
{
  g_autofree char *key = self->canvas.on_screen ? NULL : gn_text_readable (name);
  const char *typed = gn_figure_get_for (self->figure, "rename", key);

  *is_typed = typed != NULL;
  if (key != NULL)
    add_group (gn_scene_add_target (self, GN_TARGET_SERIES, key, typed != NULL ? typed : key, box),
               group);
  return typed != NULL ? typed : name;
}

gboolean
gn_scene_is_dressed (const GnScene *self, const char *name)
{
  return gn_figure_get_for (self->figure, "color", name) != NULL ||
         gn_figure_get_for (self->figure, "rename", name) != NULL ||
         gn_figure_get_rank (self->figure, name) != G_MAXUINT;
}

GnStyle
gn_look_style_area (const GnLook *self, const GnScene *scene)
{
  GnStyle style = { .fill = self->color, .hatch = self->hatch };

  /* The palest gray is that of the paper. */
  if (scene->canvas.is_gray)
    style.stroke = gn_scene_get_theme (scene)->text;
  return style;
}
