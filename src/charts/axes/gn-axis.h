/* One axis: its range, its unit and its ticks. gn-axes.h places and draws them. */

#pragma once

#include "charts/scene/gn-viewport.h"

/* Keep the arithmetic on ranges finite. */
#define GN_AXIS_HUGE 1e300
#define GN_AXIS_TINY 1e-290

#define GN_MIN_TICKS 3 /* with a number, on an axis that has room for them */

typedef enum
{
  GN_AXIS_LINEAR,
  GN_AXIS_LOG,
  GN_AXIS_CATEGORIES, /* category i is at the value i; the first is on the left or at the top */
} GnAxisKind;

typedef struct
{
  double value;
  char *text;        /* NULL for a minor tick */
  gboolean is_typed; /* a category that the user has renamed */
} GnTick;

typedef struct
{
  /* For the chart to set. The strings are not copied. */
  GnAxisKind kind;
  const char *quantity; /* nullable: the label, without its unit */
  const char *unit;     /* as in gn-format.h */
  const char *const *categories;
  guint n_categories;
  gboolean is_whole;  /* has ticks only at whole numbers */
  gboolean has_slots; /* is divided like one of categories, into a slot for each whole number */
  gboolean is_binary; /* a log axis with ticks at powers of two */
  gboolean has_no_grid;
  gboolean is_tight; /* ends at the data rather than at a round number */
  const GnRect
      *label_span;  /* nullable: what the label of a row of panels is centred on; empty for none */
  gboolean is_bare; /* has no text, as another panel shows it */
  gboolean is_hidden;          /* a bare x axis that is not drawn at all */
  gboolean has_no_label;       /* has its numbers, but another panel shows its label */
  gboolean is_linear_only;     /* as for values with a sign */
  gboolean has_peers;          /* other panels have an axis like it */
  double start_room, end_room; /* lengths kept clear of the data, for labels */

  /* Set by the functions below. */
  double data_min, data_max;
  double fixed_min, fixed_max;
  gboolean is_zoomed;
  GnFigure *figure; /* nullable */
  const char *key;  /* what the figure's options call it */
  const char *fixed_label, *fixed_unit;
  const char *unfit_unit;   /* nullable: was asked for, but measures something else */
  gboolean has_lost_values; /* which a log scale that the user chose cannot show */
  gboolean is_rescaled;
  guint n_label_lines;
  guint n_numbers; /* before those that would touch are left out */
  double min, max;
  double start, end; /* the coordinates of min and max */
  double spacing;
  double factor; /* from the unit of the data to that of the ticks */
  const char *tick_unit;
  char *label;   /* nullable */
  GArray *ticks; /* GnTick */
} GnAxis;

GnAxis *gn_axis_new (GnAxisKind kind, const char *quantity, const char *unit);
void gn_axis_free (GnAxis *self);

/* Widens the range. A value that the axis cannot show is passed over. */
void gn_axis_include (GnAxis *self, double value);
/* Likewise for where bars start, or another value that is no data. */
void gn_axis_include_base (GnAxis *self, double value);

typedef enum
{
  GN_AXIS_X = 0,
  GN_AXIS_Y = 1 << 0,
  GN_AXIS_TAKES_LABEL = 1 << 1, /* "x-label" or "y-label" is about it */
  GN_AXIS_TAKES_RANGE = 1 << 2, /* "y-range" is */
} GnAxisRole;

/* Applies the label, the range, the scale and the unit that @figure (nullable) has for it. Call it
 * before any value is included. A label or a range keeps the numbers in the data's unit, unless
 * another is stated, so that they mean what the user expects. */
void gn_axis_apply_figure (GnAxis *self, GnFigure *figure, GnAxisRole role);

/* Narrows the axis to the "x-range" of @figure (nullable), once it includes all the data. */
void gn_axis_zoom (GnAxis *self, GnFigure *figure);
/* Whether @value is within the fixed ends, if there are any. */
gboolean gn_axis_shows (const GnAxis *self, double value);
/* Returns: how many slots it shows. @first: (out) (optional): counting from the first of all */
guint gn_axis_count_slots (const GnAxis *self, guint *first);

/* Chooses the ends, the unit and round ticks some @spacing apart, between two coordinates. */
void gn_axis_fit (GnAxis *self, double start, double end, double spacing);

/* Its last step, which may move ends that are not fixed to a tick. */
void gn_axis_choose_ticks (GnAxis *self);
/* Puts the ticks of a second axis on the grid lines of @model, if both rise from 0. Both are
 * fitted. */
void gn_axis_align (GnAxis *self, const GnAxis *model);

/* Returns: the coordinate of @value, which may lie beyond the ends, or NaN if it has none */
double gn_axis_map (const GnAxis *self, double value);

/* Likewise, but between the ends; what a log axis cannot show is at its start. */
double gn_axis_map_clamped (const GnAxis *self, double value);

/* Likewise, however far off. Cairo cannot draw that far, so a line has to be cut first. */
double gn_axis_map_far (const GnAxis *self, double value);

/* Of a fitted axis, for a viewport. */
GnAxisMap gn_axis_get_map (const GnAxis *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnAxis, gn_axis_free)
