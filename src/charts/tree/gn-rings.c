#include "config.h"

#include "charts/tree/gn-rings.h"

#include <math.h>

/* Lengths are in font sizes. */
#define BAND 0.42      /* can be seen and hovered, but holds no text */
#define SLIM_RING 1.22 /* just holds a name */
#define ROOMY_RING 2.6 /* holds a name and a value */
#define THINNEST_ARC 0.2
#define MAX_AUTOMATIC_RINGS 24

#define ONLY_CHILD 0.9 /* of its parent */
#define WIDE_ARC 0.2   /* in turns: a name can run along it */
#define WHOLE_ARC 0.85
/* The part of the room that the bands of wide links may take, and of its ring for a narrow chain.
 */
#define BANDS_ROOM 0.3
#define NARROW_BANDS_ROOM 0.4

typedef struct
{
  double covered, widest; /* in turns */
  double called;          /* what is covered by routines, and not by self values */
  guint n_bands;          /* of its longest chain of wide links */
  double band;            /* their thickness */
  double least;           /* the thickness that it needs besides */
  double appetite;        /* for the room that is left over */
} Ring;

static double
width_of (const GnSpan *span)
{
  return span->end - span->start;
}

static gboolean
is_only_child (const GnRings *self, const GnSpan *span)
{
  return !span->is_tail && !span->is_self &&
         width_of (span) >= ONLY_CHILD * width_of (gn_rings_get_span (self, span->parent));
}

/* The head of a narrow chain keeps its ring, as only there can its name run outward. */
static void
find_chains (GnRings *self)
{
  for (guint i = self->spans->len - 1; i > 0; i--)
    {
      const GnSpan *span = gn_rings_get_span (self, i);
      const GnSpan *parent = gn_rings_get_span (self, span->parent);

      if (span->parent > 0 && is_only_child (self, span) &&
          (width_of (parent) >= WIDE_ARC || is_only_child (self, parent)))
        self->seats[span->parent].n_links = self->seats[i].n_links + 1;
    }
  for (guint i = 1; i < self->spans->len; i++)
    {
      const GnSeat *parent = &self->seats[gn_rings_get_span (self, i)->parent];

      self->seats[i].ring = parent->ring + (parent->n_links == 0);
    }
}

/* Returns: how many rings there are round the centre */
static guint
survey (const GnRings *self, Ring *rings)
{
  g_autofree guint *n_bands = g_new0 (guint, self->spans->len);
  guint n_rings = 0;

  for (guint i = 1; i < self->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (self, i);
      Ring *ring = &rings[self->seats[i].ring];

      n_rings = MAX (n_rings, self->seats[i].ring);
      if (self->seats[i].n_links == 0)
        {
          ring->covered += width_of (span);
          ring->called += span->is_self ? 0 : width_of (span);
          ring->widest = fmax (ring->widest, width_of (span));
        }
      else if (width_of (span) >= WIDE_ARC)
        {
          n_bands[i] = n_bands[span->parent] + 1;
          ring->n_bands = MAX (ring->n_bands, n_bands[i]);
        }
    }
  return n_rings;
}

/* A ring that is one arc all round, or all but empty, leaves its room to those that say more.
 * Bands keep their names while there are few. */
static void
weigh (Ring *rings, guint n_rings, double room)
{
  double share = BANDS_ROOM * room;
  guint n_bands = 0;

  for (guint i = 1; i <= n_rings; i++)
    n_bands += rings[i].n_bands;
  share /= MAX (n_bands, 1);

  for (guint i = 1; i <= n_rings; i++)
    {
      Ring *ring = &rings[i];

      ring->band = share >= SLIM_RING ? SLIM_RING : fmin (BAND, share);
      ring->appetite = 0.25;
      if (i < n_rings && ring->widest > WHOLE_ARC)
        {
          ring->least = SLIM_RING;
        }
      else if (ring->covered < 0.15 && ring->widest < 0.03)
        {
          ring->least = 1.3 * BAND;
        }
      else
        {
          ring->least = CLAMP (room / 9, SLIM_RING, ROOMY_RING);
          ring->appetite = 1;
        }
    }
}

static double
measure_ring (const Ring *ring)
{
  return ring->n_bands * ring->band + ring->least;
}

/* Rings of a few slivers would only push the rest off centre. */
static guint
count_legible (const Ring *rings, guint n_rings, double room)
{
  guint count = 0;

  for (; count < MIN (n_rings, MAX_AUTOMATIC_RINGS); count++)
    {
      room -= measure_ring (&rings[count + 1]);
      if (count >= 2 && (room < 0 || rings[count + 1].called < 0.03))
        break;
    }
  return count;
}

static void
drop_outer_spans (GnRings *self)
{
  g_autofree guint *moved = g_new0 (guint, self->spans->len);
  guint n_kept = 1;

  for (guint i = 1; i < self->spans->len; i++)
    if (self->seats[i].ring <= self->n_rings)
      {
        GnSpan span = *gn_rings_get_span (self, i);

        span.parent = moved[span.parent];
        g_array_index (self->spans, GnSpan, n_kept) = span;
        self->seats[n_kept] = self->seats[i];
        moved[i] = n_kept++;
      }
  g_array_set_size (self->spans, n_kept);
}

/* Returns: the length that a font size of the rings' needs is given */
static double
place_edges (GnRings *self, const Ring *rings, double hub, double radius, double em)
{
  double needed = 0, appetite = 0, unit;

  for (guint i = 1; i <= self->n_rings; i++)
    {
      needed += measure_ring (&rings[i]) * em;
      appetite += rings[i].appetite;
    }

  unit = em * fmin (1, (radius - hub) / needed);
  self->edges[1] = hub;
  for (guint i = 1; i <= self->n_rings; i++)
    self->edges[i + 1] = self->edges[i] + measure_ring (&rings[i]) * unit +
                         fmax (0, radius - hub - needed) * rings[i].appetite / appetite;
  return unit;
}

static void
place_arcs (GnRings *self, const Ring *rings, double unit)
{
  for (guint i = 0; i < self->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (self, i);
      GnSeat *seat = &self->seats[i];
      GnArc *arc = &seat->arc;

      *arc = gn_rings_get_arc (self, seat->ring, span->start, span->end);
      if (i > 0)
        arc->inner = self->seats[span->parent].arc.outer;
      if (seat->n_links > 0 && width_of (span) >= WIDE_ARC)
        arc->outer = arc->inner + rings[seat->ring].band * unit;
      else if (seat->n_links > 0)
        arc->outer = arc->inner + fmin (BAND * unit, NARROW_BANDS_ROOM * (arc->outer - arc->inner) /
                                                         seat->n_links);
    }
}

/* A legend should show the colour of the arc that ends a chain, not that of a thin band. */
static void
move_keys_off_bands (GnRings *self)
{
  for (guint i = 1; i < self->spans->len; i++)
    {
      const GnSpan *span = gn_rings_get_span (self, i);

      if (self->seats[span->parent].n_links > 0 && self->colors[span->parent].is_key &&
          is_only_child (self, span))
        {
          self->colors[span->parent].is_key = FALSE;
          self->colors[i].is_key = TRUE;
        }
    }
}

GnRings *
gn_rings_new (const GnTreeShown *shown, guint32 root, guint max_rings, GnScene *scene, GnRect area)
{
  GnTreeValues *values = shown->values;
  GnRings *self = g_new0 (GnRings, 1);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  /* In print, the smallest type has to fit a slim ring. */
  double em = canvas->on_screen
                  ? canvas->font_size
                  : fmax (canvas->font_size, 1.12 * fmin (canvas->font_size, GN_MIN_TEXT_SIZE));
  double radius = fmin (area.width, area.height) / 2;
  double hub = fmin (0.34 * radius, fmax (0.2 * radius, 3.9 * em));
  Ring rings[GN_MAX_RINGS + 1] = { 0 };
  double thinnest;

  self->values = values;
  self->centre = (GnPoint){ area.x + area.width / 2, area.y + area.height / 2 };
  self->rim = fmin (0.3 * em, radius / 35);
  self->max_level = shown->max_levels > 0 ? MIN (shown->max_levels, GN_MAX_RINGS) : GN_MAX_RINGS;
  radius -= self->rim;

  thinnest = THINNEST_ARC * em / (2 * G_PI * 0.6 * radius);
  self->spans = gn_spans_new (values, root, self->max_level, thinnest);
  gn_spans_add_self_values (self->spans, values, thinnest);
  self->seats = g_new0 (GnSeat, self->spans->len);
  find_chains (self);

  self->n_rings = survey (self, rings);
  weigh (rings, self->n_rings, (radius - hub) / em);
  self->n_rings = max_rings > 0 ? MIN (self->n_rings, max_rings)
                                : count_legible (rings, self->n_rings, (radius - hub) / em);
  weigh (rings, self->n_rings, (radius - hub) / em);
  drop_outer_spans (self);

  /* Few rings round a small hub would look like a pie. */
  if (self->n_rings <= 2)
    hub = fmax (hub, radius * (self->n_rings == 2 ? 0.32 : 0.45));
  place_arcs (self, rings, place_edges (self, rings, hub, radius, em));
  self->colors = gn_tree_coloring_paint (shown->coloring, values, self->spans, scene);
  self->has_named_colors = gn_tree_coloring_get_by (shown->coloring) == GN_COLOR_BY_NAME;
  move_keys_off_bands (self);
  if (!canvas->on_screen)
    gn_tree_coloring_prune_keys (shown->coloring, values, self->spans, self->colors);
  return self;
}

void
gn_rings_free (GnRings *self)
{
  g_array_unref (self->spans);
  g_free (self->colors);
  g_free (self->seats);
  g_free (self);
}

GnArc
gn_rings_get_arc (const GnRings *self, gint64 ring, double start, double end)
{
  gint64 last = self->n_rings + 1;

  return (GnArc){
    .centre = self->centre,
    .inner = self->edges[CLAMP (ring, 0, last)],
    .outer = self->edges[CLAMP (ring + 1, 0, last)],
    .start = CLAMP (start, 0, 1),
    .end = CLAMP (end, 0, 1),
  };
}

gboolean
gn_rings_is_cut (const GnRings *self, guint index)
{
  const GnSpan *span = gn_rings_get_span (self, index);

  return !span->is_tail && !span->is_self && self->seats[index].n_links == 0 &&
         (self->seats[index].ring == self->n_rings || span->level == self->max_level) &&
         self->values->children_sum[span->node] > 0;
}
