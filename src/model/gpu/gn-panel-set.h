/* Metric panels as their files define them: titles and formulas, not yet evaluated. */

#pragma once

#include <glib.h>

typedef enum
{
  GN_PANEL_TABLE_METRICS,
  GN_PANEL_TABLE_KERNELS,
  GN_PANEL_TABLE_DISPATCHES,
  GN_PANEL_TABLE_SYSTEM,
  GN_PANEL_TABLE_PEAKS,
} GnPanelTableKind;

/* What stands for the channel's number in a repeated metric. */
#define GN_PANEL_PLACEHOLDER "::_1"

typedef struct
{
  const char *name;
  const char *help; /* nullable */
  const char *pass; /* (nullable): its coll_level */
  guint line;
  GPtrArray *cells; /* utf8, nullable: one for each column */
} GnPanelMetric;

typedef struct
{
  GnPanelTableKind kind;
  guint id; /* 201 is shown as 2.1 */
  const char *title;
  const char *file; /* for messages */
  guint panel_id;   /* 200 is shown as 2 */
  const char *panel_title;
  gboolean is_columnwise;

  /* Of a table of metrics. */
  const char *name_title; /* "Metric", "Channel" */
  const char *style;      /* "simple_box", "simple_bar", "mem_chart"; "" for none */
  const char *repeat;     /* (nullable): a formula for the number of channels */
  GPtrArray *columns;     /* utf8: titles */
  GPtrArray *metrics;     /* GnPanelMetric */
} GnPanelTable;

typedef struct
{
  const char *title;       /* which set this is, in a few words */
  const char *description; /* likewise in a sentence, with how to get a fuller one */
  gboolean is_fallback;    /* it stands in for a fuller set */
  GPtrArray *tables;       /* GnPanelTable, by panel id and then in the order of the file */

  /*< private >*/
  GStringChunk *strings;
} GnPanelSet;

GnPanelSet *gn_panel_set_new (void);
void gn_panel_set_free (GnPanelSet *self);

/* Returns: (nullable): a copy of @text that lives as long as @self, for the fields above */
const char *gn_panel_set_keep (GnPanelSet *self, const char *text);
/* Both return (transfer none) a new last item, for the caller to fill in. */
GnPanelTable *gn_panel_set_add_table (GnPanelSet *self, GnPanelTableKind kind, guint id);
GnPanelMetric *gn_panel_table_add_metric (GnPanelTable *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPanelSet, gn_panel_set_free)
