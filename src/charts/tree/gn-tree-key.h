/* The key of an exported chart of a call tree.
 *
 * A colour follows from a name, so that it stays across runs and zooms. Two routines may therefore
 * look alike, and in gray most do. A span with no room for its whole name carries a letter instead,
 * which the key spells out. Which spans those are depends on the room that the key leaves, so the
 * chart is first drawn on trial.
 */

#pragma once

#include "charts/scene/gn-shapes.h"
#include "charts/tree/gn-tree-coloring.h"

typedef struct _GnTreeKey GnTreeKey;

/* Draws a chart in @area, and tells @key of each span that might be named. */
typedef void (*GnTreeDrawFunc) (gconstpointer chart, GnScene *scene, GnRect area, GnTreeKey *key);

typedef enum
{
  GN_TREE_KEY_ROUND = 1 << 0,     /* the chart is a circle, so the key may stand beside it */
  GN_TREE_KEY_NO_SHARES = 1 << 1, /* the spans are of several runs */
} GnTreeKeyFlags;

/* Adds the chart and its key. On screen the hover serves instead, and @draw is given no key. */
void gn_tree_key_lay_out (GnScene *scene, GnRect area, GnTreeKeyFlags flags, GnTreeDrawFunc draw,
                          gconstpointer chart);

/* For a GnTreeDrawFunc, in which @self may be NULL. The root is the first of @spans. */

/* Says that the span at @index shows its whole name. */
void gn_tree_key_note_named (GnTreeKey *self, GnTreeValues *values, GArray *spans, guint index,
                             const GnSpanColor *color);
/* Says that it has room for a letter only.
 * Returns: (transfer none) (nullable): that, if the span is in the key */
const char *gn_tree_key_ask_letter (GnTreeKey *self, GnTreeValues *values, GArray *spans,
                                    guint index, const GnSpanColor *color);

/* Returns: (transfer full): the label of a letter; with NULL, of the widest */
GnLabel *gn_tree_letter_new (GnScene *scene, const char *letter, GnColor fill);

/* Returns: (transfer full): what the figure calls @span. @is_typed: (out): as for GnFont */
char *gn_span_dup_name (const GnSpan *self, GnTreeValues *values, GnScene *scene,
                        gboolean *is_typed);
/* Whether @label, which was fitted, has lost a part of @name that mattered. */
gboolean gn_label_is_cut (const GnLabel *label, const char *name);
/* Whether what is left of a name that was cut is worth its place. */
gboolean gn_label_says_enough (const GnLabel *label);
