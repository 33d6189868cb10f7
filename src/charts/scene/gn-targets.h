/* What the user can change in a figure: its title, its axes and its series. A layout asks here for
 * the look of each series, which is where the figure's options apply, and so the scene of an export
 * learns what an editor can offer. A scene on screen has no targets.
 */

#pragma once

#include "charts/scene/gn-shapes.h"

typedef enum
{
  GN_TARGET_TITLE,
  GN_TARGET_AXIS,
  GN_TARGET_SERIES,
  GN_N_TARGET_KINDS,
} GnTargetKind;

/* What a target has. Any series has a name, and any axis a label. A text that can only be renamed,
 * such as that of a row or a panel, counts as a series with nothing else. */
typedef enum
{
  GN_HAS_AREA = 1 << 0,
  GN_HAS_LINE = 1 << 1, /* "dash", "line-width" */
  GN_HAS_MARKER = 1 << 2,
  GN_HAS_ORDER = 1 << 3,
  GN_HAS_RANGE = 1 << 4, /* "axis-range", "axis-unit" */
  GN_HAS_SCALE = 1 << 5,
  GN_HAS_PEERS = 1 << 6, /* an axis that panels may share: "free-x", "free-y" */
  GN_HAS_COLOR = 1 << 7,
} GnTraits;

typedef struct
{
  const char *name;
  GnColor color;
  GnHatch hatch;
  GnMarker marker;
  GnDash dash;
  double line_width;
  gboolean is_renamed; /* so the user typed its name */
} GnLook;

typedef struct
{
  GnTargetKind kind;
  char *key;  /* of a series or an axis, for gn_figure_get_for() and gn_figure_set_for() */
  char *text; /* nullable: the title, label or name as it is shown */
  GnTraits traits;
  GArray *boxes; /* GnRect: where a title or an axis is */

  /* Of a series. */
  GnLook look;    /* as it is drawn, but without the name */
  GArray *groups; /* guint32: of its marks */

  /* Of an axis. */
  gboolean is_vertical, is_log;
  char *unit;                   /* nullable: that of its range */
  double min, max;              /* likewise */
  char *table_unit, *tick_unit; /* nullable */
} GnTarget;

/* Returns: (transfer none) (element-type GnTarget): series are in the order of drawing */
GPtrArray *gn_scene_list_targets (const GnScene *self);
/* Returns: (nullable) */
const GnTarget *gn_scene_find_target (const GnScene *self, GnTargetKind kind, const char *key);
const GnTarget *gn_scene_pick_target (const GnScene *self, double x, double y);

/* For layouts. */

/* @group: of the series' marks, or GN_NONE. @look: the chart's own, whose name may be NULL.
 * Returns: that as the figure wants it; in gray, each name has a look of its own */
GnLook gn_scene_dress_series (GnScene *self, guint32 group, GnLook look, GnTraits traits);
/* Returns: what the figure calls @name, a text that has no look. @box: (nullable)
 * @is_typed: (out): whether that is the user's */
const char *gn_scene_rename (GnScene *self, guint32 group, const char *name, const GnRect *box,
                             gboolean *is_typed);
/* Whether any option of the figure is about the series @name. */
gboolean gn_scene_is_dressed (const GnScene *self, const char *name);
/* The style of a bar, a box or an arc. */
GnStyle gn_look_style_area (const GnLook *self, const GnScene *scene);

/* Returns: (transfer none) (nullable): the target of that @kind and @key, which is made if it is
 * new; NULL on screen. @box: (nullable) */
GnTarget *gn_scene_add_target (GnScene *self, GnTargetKind kind, const char *key, const char *text,
                               const GnRect *box);
/* Tells the user why an option was not followed. */
void gn_scene_add_remark (GnScene *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
