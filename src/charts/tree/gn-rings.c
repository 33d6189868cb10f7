#include "config.h"

#include "charts/tree/gn-rings.h"

#include <math.h>

/* Lengths are in font sizes. */
#define BAND 0.42      /* can be seen and hovered, but holds no text */
#define SLIM_RING 1.22 /* just holds a name */
#define ROOMY_RING 2.6 /* holds a name and a value */
#define THINNEST_ARC 0.2
#define MAX_AUTOMATIC_RINGS 24
/* The part of the room that a trunk may take while there are branches to show. */
#define TRUNK_ROOM 0.42

typedef struct
{
  double covered, widest; /* in turns */
  double least;           /* the thickness that it needs */
  double appetite;        /* for the room that is left over */
} Level;

/* Returns: how many levels there are below the root */
static guint
survey (const GnRings *self, Level *levels)
{
  for (guint i = 1; i < self->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (self, i);

      levels[span->level].covered += span->end - span->start;
      levels[span->level].widest = fmax (levels[span->level].widest, span->end - span->start);
    }
  return gn_rings_get_span (self, self->spans->len - 1)->level;
}

/* A ring that is one arc all round, or all but empty, leaves its room to those that say more.
 * Of a long trunk, only the last steps keep their names. */
static void
weigh (Level *levels, guint n_levels, double room)
{
  guint n_trunk = 0;
  double n_named;

  while (n_trunk + 1 < n_levels && levels[n_trunk + 1].widest > 0.93)
    n_trunk++;
  n_named = floor ((TRUNK_ROOM * room - n_trunk * BAND) / (SLIM_RING - BAND));

  for (guint i = 1; i <= n_levels; i++)
    {
      Level *level = &levels[i];

      if (i <= n_trunk)
        {
          gboolean named = n_trunk - i < n_named;

          level->least = named ? SLIM_RING : fmin (BAND, TRUNK_ROOM * room / n_trunk);
          level->appetite = named ? 0.25 : 0.05;
        }
      else if (level->covered < 0.15 && level->widest < 0.03)
        {
          level->least = 1.3 * BAND;
          level->appetite = 0.25;
        }
      else
        {
          level->least = CLAMP (room / 9, SLIM_RING, ROOMY_RING);
          level->appetite = 1;
        }
    }
}

/* Rings of a few slivers would only push the rest off centre. */
static guint
count_legible (const Level *levels, guint n_levels, double room)
{
  guint count = 0;

  for (; count < n_levels; count++)
    {
      room -= levels[count + 1].least;
      if (count >= 2 && (room < 0 || levels[count + 1].covered < 0.03))
        break;
    }
  return count;
}

static void
place_edges (GnRings *self, const Level *levels, double hub, double radius, double em)
{
  double needed = 0, appetite = 0;

  for (guint i = 1; i <= self->n_rings; i++)
    {
      needed += levels[i].least * em;
      appetite += levels[i].appetite;
    }

  self->edges[1] = hub;
  for (guint i = 1; i <= self->n_rings; i++)
    self->edges[i + 1] = self->edges[i] + levels[i].least * em * fmin (1, (radius - hub) / needed) +
                         fmax (0, radius - hub - needed) * levels[i].appetite / appetite;
}

GnRings *
gn_rings_new (const GnTreeShown *shown, guint32 root, guint max_rings, const GnCanvas *canvas,
              GnRect area)
{
  GnTreeValues *values = shown->values;
  GnRings *self = g_new0 (GnRings, 1);
  double em = canvas->font_size;
  double radius = fmin (area.width, area.height) / 2;
  double hub = fmin (0.34 * radius, fmax (0.2 * radius, 3.9 * em));
  Level levels[GN_MAX_RINGS + 1] = { 0 };
  guint n_spans;

  self->values = values;
  self->centre = (GnPoint){ area.x + area.width / 2, area.y + area.height / 2 };
  self->rim = fmin (0.3 * em, radius / 35);
  radius -= self->rim;

  self->spans = gn_spans_new (values, root,
                              max_rings > 0 ? MIN (max_rings, GN_MAX_RINGS) : MAX_AUTOMATIC_RINGS,
                              THINNEST_ARC * em / (2 * G_PI * 0.6 * radius));
  self->n_rings = survey (self, levels);
  weigh (levels, self->n_rings, (radius - hub) / em);
  if (max_rings == 0)
    self->n_rings = count_legible (levels, self->n_rings, (radius - hub) / em);
  for (n_spans = self->spans->len; gn_rings_get_span (self, n_spans - 1)->level > self->n_rings;)
    n_spans--;
  g_array_set_size (self->spans, n_spans);

  /* Few rings round a small hub would look like a pie. */
  if (self->n_rings <= 2)
    hub = fmax (hub, radius * (self->n_rings == 2 ? 0.32 : 0.45));
  place_edges (self, levels, hub, radius, em);
  self->colors = gn_tree_coloring_paint (shown->coloring, values, self->spans, canvas->dark);
  return self;
}

void
gn_rings_free (GnRings *self)
{
  g_array_unref (self->spans);
  g_free (self->colors);
  g_free (self);
}

GnArc
gn_rings_get_arc (const GnRings *self, gint64 level, double start, double end)
{
  gint64 last = self->n_rings + 1;

  return (GnArc){
    .centre = self->centre,
    .inner = self->edges[CLAMP (level, 0, last)],
    .outer = self->edges[CLAMP (level + 1, 0, last)],
    .start = CLAMP (start, 0, 1),
    .end = CLAMP (end, 0, 1),
  };
}
