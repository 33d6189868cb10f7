/* Text that is already formatted, set in columns. A long cell wraps and is never cut. */

#pragma once

#include "writers/gn-sink.h"

typedef enum
{
  GN_TINT_NONE,
  GN_TINT_HEADING,
  GN_TINT_UP,
  GN_TINT_DOWN,
  GN_TINT_DIM,
} GnTint;

/* Appends @text, coloured if the sink's terminal can show that. */
void gn_sink_append_tinted (GnSink *sink, const char *text, GnTint tint);

typedef struct _GnTextGrid GnTextGrid;

GnTextGrid *gn_text_grid_new (void);
void gn_text_grid_free (GnTextGrid *self);

/* Cells come row after row, the headings first. @text: (nullable): made printable */
void gn_text_grid_add (GnTextGrid *self, const char *text, gboolean is_number, GnTint tint);
void gn_text_grid_end_row (GnTextGrid *self);

/* With @transpose, rows become columns. */
void gn_text_grid_write (GnTextGrid *self, gboolean transpose, GnSink *sink);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnTextGrid, gn_text_grid_free)
