/* One line of measured text. A name from a file is never read as markup, and text measures the same
 * on every surface. */

#pragma once

#include "charts/gn-palette.h"
#include "charts/scene/gn-scene.h"

/* The height of a line, in font sizes. It is the same in every font, and so are layouts. */
#define GN_LINE_HEIGHT 1.2

/* Zeros give the canvas's size and the theme's text colour. */
typedef struct
{
  double scale;
  gboolean bold;
  GnColor color;
  gboolean is_typed; /* the user wrote the text, so _{…} and ^{…} lower and raise what they hold */
} GnFont;

#define GN_PLAIN_FONT ((GnFont){ 0 })

/* No export has smaller text, in points, unless the user asks for it. Scripts are smaller still. */
#define GN_MIN_TEXT_SIZE 6.0
#define GN_SCRIPT_SCALE 0.75
/* From the middle of a line down to its baseline, in line heights. */
#define GN_BASELINE 0.25

/* A subscript or a superscript. */
typedef struct
{
  guint start, end; /* in bytes of the label's text */
  double rise;      /* above the baseline */
} GnScript;

typedef struct
{
  PangoLayout *layout;
  GnColor color;
  double size; /* of its font */
  gboolean is_bold;
  GArray *scripts; /* (nullable) (element-type GnScript): in order */
  double width, height;

  /* Set when the label is placed. Its middle is at (x, y), where it is turned clockwise by @angle
   * radians. It bends round a point @radius below that (above, if negative), or is straight if 0.
   */
  double x, y, angle, radius;
  double align; /* where along it the point lies that it was placed by, from 0 to 1 */
} GnLabel;

/* Each scene has its own, so that scenes can be laid out on any thread.
 * Returns: (transfer full) */
PangoContext *gn_label_context_new (const GnCanvas *canvas);

GnLabel *gn_label_new (GnScene *scene, const char *text, GnFont font);

/* Announces a name that the scene may show, so that those that resemble it keep what differs when
 * they are shortened. @name: (nullable) */
void gn_scene_expect_name (GnScene *scene, const char *name);

/* Shortens @text as gn_name_set_shorten() does.
 * Returns: (nullable): NULL if too little would be left */
GnLabel *gn_label_new_fitted (GnScene *scene, const char *text, GnFont font, double max_width);

/* Likewise, for text that should be whole, such as an axis label: if it has to be shortened, the
 * scene is incomplete. */
GnLabel *gn_label_new_essential (GnScene *scene, const char *text, GnFont font, double max_width);

/* Breaks @text into lines; the last is shortened if it has to be, which cramps the scene.
 * Returns: (transfer full) (element-type utf8) */
GPtrArray *gn_label_wrap (GnScene *scene, const char *text, GnFont font, double max_width,
                          guint max_lines);

/* The width that gn_label_new() would give. */
double gn_label_measure (GnScene *scene, const char *text, GnFont font);

const char *gn_label_get_text (const GnLabel *self);

/* From the frame of the text at @offset along it from its middle, to the canvas. */
cairo_matrix_t gn_label_get_frame (const GnLabel *self, double offset);

void gn_label_paint (const GnLabel *self, cairo_t *cr);
void gn_label_free (GnLabel *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnLabel, gn_label_free)
