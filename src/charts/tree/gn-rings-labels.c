/* The text on a sunburst. Each label lies within its own arc, so none can overlap another. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/tree/gn-rings.h"
#include "charts/tree/gn-tree-tooltip.h"

#define NAME_SCALE 0.9
#define SMALL_SCALE 0.78
#define MIN_LABELLED 0.6 /* in font sizes */
#define LARGE_RING 3.5   /* in font sizes */
#define PADDING 0.3      /* in font sizes */
/* Text that bends further than this, in turns, would end upside down. */
#define MAX_BEND 0.42

typedef struct
{
  GnScene *scene;
  GnArc arc;
  double em;
  const char *name;
  gboolean is_typed;
  const char *value;
  GnColor ink;
} Place;

static double
middle_radius (const GnArc *arc)
{
  return (arc->inner + arc->outer) / 2;
}

/* The longest line of @height that can follow the ring at @radius. */
static double
room_along (const Place *place, double radius, double height)
{
  double turns = place->arc.end - place->arc.start;
  double at_foot = 2 * G_PI * turns * (radius - height / 2) - 2 * PADDING * place->em;

  if (1.12 * height > place->arc.outer - place->arc.inner)
    return 0;
  return fmin (at_foot * radius / (radius - height / 2), 2 * G_PI * MAX_BEND * radius);
}

/* The longest line of @height that can run outward, centred in the ring. */
static double
room_across (const Place *place, double height)
{
  const GnArc *arc = &place->arc;
  double half_angle = G_PI * fmin (arc->end - arc->start, 0.45);
  double nearest = fmax (arc->inner + PADDING * place->em, height / 2 / tan (half_angle));

  return 2 * (middle_radius (arc) - nearest);
}

/* The middle of the arc or, on a long one, the top or the bottom, where text is most level. */
static double
choose_turn (const Place *place, double width, double radius)
{
  const GnArc *arc = &place->arc;
  double reach = (width / 2 + 2 * place->em) / (2 * G_PI * radius);
  double middle = (arc->start + arc->end) / 2;
  double bend = width / 2 / (2 * G_PI * radius);
  double level = round (2 * middle) / 2;
  double allowed = fmax (0, 0.25 - bend);

  if (arc->end - arc->start > 1 - 1e-9)
    return 0.5;
  if (arc->end - arc->start < 2 * reach)
    return middle;
  if (arc->end - arc->start > 0.5)
    return CLAMP (0.5, arc->start + reach, arc->end - reach);
  return CLAMP (CLAMP (middle, level - allowed, level + allowed), arc->start + reach,
                arc->end - reach);
}

/* Takes over @name, and puts the value under it if there is room for both. */
static void
add_along (const Place *place, GnLabel *name)
{
  GnFont font = { .scale = SMALL_SCALE, .color = place->ink };
  double radius = middle_radius (&place->arc);
  double turn = choose_turn (place, name->width, radius);
  g_autoptr (GnLabel) value = gn_label_new (place->scene, place->value, font);
  double up = (gn_turn_is_low (turn) ? -1 : 1) * 0.51;
  double name_radius = radius + up * value->height;
  double value_radius = radius - up * name->height;

  if (name->height + value->height + PADDING * place->em <= place->arc.outer - place->arc.inner &&
      name->width <= room_along (place, name_radius, name->height) &&
      value->width <= room_along (place, value_radius, value->height))
    {
      if (value->width > name->width)
        turn = choose_turn (place, value->width, radius);
      value->color.alpha = 0.88;
      gn_scene_add_curved_label (place->scene, name, place->arc.centre, name_radius, turn);
      gn_scene_add_curved_label (place->scene, g_steal_pointer (&value), place->arc.centre,
                                 value_radius, turn);
    }
  else
    gn_scene_add_curved_label (place->scene, name, place->arc.centre, radius, turn);
}

static void
add_across (const Place *place, GnLabel *name)
{
  double turn = (place->arc.start + place->arc.end) / 2;
  GnPoint at = gn_point_on_circle (place->arc.centre, middle_radius (&place->arc), turn);

  gn_scene_add_label (place->scene, name, at, 0.5, 2 * G_PI * (turn - (turn > 0.5 ? 0.75 : 0.25)));
}

/* An export sets no text smaller than it can be read. */
static double
limit_scale (GnScene *scene, double scale)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);

  return canvas->on_screen ? scale : fmax (scale, fmin (1, GN_MIN_TEXT_SIZE / canvas->font_size));
}

static gboolean
try_label (const Place *place, double scale, gboolean may_cut)
{
  GnFont font = { limit_scale (place->scene, scale), .color = place->ink,
                  .is_typed = place->is_typed };
  double height = font.scale * place->em * GN_LINE_HEIGHT;
  double along = room_along (place, middle_radius (&place->arc), height);
  double across = room_across (place, height);
  g_autoptr (GnLabel) label = NULL;

  if (fmax (along, across) < height)
    return FALSE;
  label = gn_label_new_fitted (place->scene, place->name, font, fmax (along, across));
  if (label == NULL ||
      (gn_label_is_cut (label, place->name) && (!may_cut || !gn_label_says_enough (label))))
    return FALSE;

  if (label->width <= along)
    add_along (place, g_steal_pointer (&label));
  else
    add_across (place, g_steal_pointer (&label));
  return TRUE;
}

static gboolean
try_sizes (const Place *place, gboolean may_cut)
{
  const GnArc *arc = &place->arc;
  gboolean is_large =
      arc->outer - arc->inner > LARGE_RING * place->em && arc->end - arc->start > 0.1;

  return (is_large && try_label (place, 1, FALSE)) || try_label (place, NAME_SCALE, FALSE) ||
         try_label (place, SMALL_SCALE, may_cut);
}

/* A letter along the ring is narrower than a name across it. */
static gboolean
may_have_label (const GnRings *self, guint index, double em)
{
  const GnArc *arc = &self->seats[index].arc;

  return !gn_rings_get_span (self, index)->is_tail && arc->outer - arc->inner >= SMALL_SCALE * em &&
         2 * G_PI * (arc->end - arc->start) * arc->outer >= MIN_LABELLED * em;
}

/* Returns: the angle at which @letter fits in the middle of its arc, upright if it can; or NaN */
static double
fit_letter (const Place *place, const GnLabel *letter)
{
  const GnArc *arc = &place->arc;
  double turn = (arc->start + arc->end) / 2;
  double angles[] = { 0, 2 * G_PI * (turn - round (2 * turn) / 2) };

  for (gsize i = 0; i < G_N_ELEMENTS (angles); i++)
    {
      double along = fabs (cos (2 * G_PI * turn - angles[i]));
      double across = fabs (sin (2 * G_PI * turn - angles[i]));
      double depth = across * letter->width + along * letter->height;

      if (depth <= arc->outer - arc->inner &&
          along * letter->width + across * letter->height <=
              2 * G_PI * (arc->end - arc->start) * (middle_radius (arc) - depth / 2))
        return angles[i];
    }
  return NAN;
}

static gboolean
try_letter (const GnRings *self, const Place *place, guint index, GnTreeKey *key)
{
  const GnArc *arc = &place->arc;
  const GnSpanColor *color = &self->colors[index];
  g_autoptr (GnLabel) sample = gn_tree_letter_new (place->scene, NULL, color->fill);
  double angle = fit_letter (place, sample);
  const char *letter =
      isnan (angle) ? NULL : gn_tree_key_ask_letter (key, self->values, self->spans, index, color);

  if (letter != NULL)
    gn_scene_add_label (
        place->scene, gn_tree_letter_new (place->scene, letter, color->fill),
        gn_point_on_circle (arc->centre, middle_radius (arc), (arc->start + arc->end) / 2), 0.5,
        angle);
  return letter != NULL;
}

static gboolean
try_whole_name (Place place, const GnSpan *span)
{
  if (try_sizes (&place, FALSE))
    return TRUE;
  /* Translators: on the part of a routine's time that it spends outside its callees */
  place.name = _ ("self");
  return span->is_self && try_sizes (&place, FALSE);
}

/* The whole name, else a letter of the key, else a part of the name. */
static void
add_arc_label (const GnRings *self, GnScene *scene, guint index, GnTreeKey *key)
{
  const GnSpan *span = gn_rings_get_span (self, index);
  g_autofree char *value = NULL;
  g_autofree char *name = NULL;
  Place place = { scene, self->seats[index].arc, gn_scene_get_em (scene) };

  if (!may_have_label (self, index, place.em))
    return;

  place.name = name = gn_span_dup_name (span, self->values, scene, &place.is_typed);
  place.value = value = span->is_self ? gn_tree_format_self (self->values, span->node)
                                      : gn_tree_format_node (self->values, span->node);
  place.ink = gn_color_for_text_on (self->colors[index].fill);
  if (key == NULL && !span->is_self)
    try_sizes (&place, TRUE);
  else if (try_whole_name (place, span))
    gn_tree_key_note_named (key, self->values, self->spans, index, &self->colors[index]);
  else if (key != NULL && !try_letter (self, &place, index, key) && !span->is_self)
    try_label (&place, SMALL_SCALE, TRUE);
}

/* Smaller type is better than a shorter name, up to a point. @reach: of the line's far edge from
 * the centre. Returns: (transfer full) (nullable) */
static GnLabel *
fit_in_hub (GnScene *scene, const char *text, GnFont font, double radius, double reach)
{
  double em = gn_scene_get_em (scene);
  double room = reach < radius
                    ? 2 * sqrt (radius * radius - reach * reach) - fmax (PADDING * em, radius / 8)
                    : 0;
  double shrink = 0.99 * room / fmax (gn_label_measure (scene, text, font), 1);

  if (font.bold && font.scale * shrink < limit_scale (scene, SMALL_SCALE))
    {
      font.bold = FALSE;
      shrink = 0.99 * room / fmax (gn_label_measure (scene, text, font), 1);
    }
  font.scale = CLAMP (font.scale * shrink, SMALL_SCALE * 0.9, font.scale);
  return gn_label_new_fitted (scene, text, font, room);
}

/* The name, the value, and the percent of the whole tree. */
static void
add_hub_labels (const GnRings *self, GnScene *scene, GnTreeKey *key)
{
  GnTreeValues *values = self->values;
  guint32 root = gn_rings_get_span (self, 0)->node;
  double em = gn_scene_get_em (scene);
  double radius = self->edges[1];
  double scale = limit_scale (scene, CLAMP (radius / (4.4 * em), 0.85, 1.25));
  double line = scale * em * GN_LINE_HEIGHT;
  g_autofree char *value = gn_tree_format_node (values, root);
  g_autofree char *percent = gn_tree_format_percent (values, values->inclusive[root], GN_TREE_TOP);
  gboolean is_typed;
  g_autofree char *name = gn_span_dup_name (gn_rings_get_span (self, 0), values, scene, &is_typed);
  const char *texts[] = { name, value, percent };
  GnFont fonts[] = {
    { .scale = scale, .bold = TRUE, .is_typed = is_typed },
    { .scale = scale },
    { .scale = 0.9 * scale, .color = gn_scene_get_theme (scene)->dim_text },
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts) && texts[i] != NULL; i++)
    {
      double offset = (i - 0.75) * line * 1.02;
      g_autoptr (GnLabel) label =
          fit_in_hub (scene, texts[i], fonts[i], radius, fabs (offset) + 0.3 * line);
      gboolean lacks_name = i == 0 && (label == NULL || gn_label_is_cut (label, name)) &&
                            fabs (offset) + GN_LINE_HEIGHT * gn_scene_get_em (scene) / 2 <= radius;
      const char *letter =
          lacks_name ? gn_tree_key_ask_letter (key, values, self->spans, 0, self->colors) : NULL;

      gn_scene_add_label (
          scene,
          letter != NULL
              ? gn_tree_letter_new (scene, letter, gn_scene_get_theme (scene)->background)
              : g_steal_pointer (&label),
          (GnPoint){ self->centre.x, self->centre.y + offset }, 0.5, 0);
    }
}

void
gn_rings_add_labels (const GnRings *self, GnScene *scene, GnTreeKey *key)
{
  for (guint i = 0; i < self->spans->len; i++)
    if (may_have_label (self, i, gn_scene_get_em (scene)))
      gn_scene_expect_name (
          scene, gn_tree_values_get_name (self->values, gn_rings_get_span (self, i)->node));
  add_hub_labels (self, scene, key);
  for (guint i = 1; i < self->spans->len; i++)
    add_arc_label (self, scene, i, key);
}
