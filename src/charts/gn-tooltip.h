/* What a hover says: plain, printable text, never markup. */

#pragma once

#include "charts/gn-palette.h"

typedef struct
{
  char *label;
  char *value;   /* nullable */
  char *detail;  /* nullable: a third column, such as a percent */
  GnColor color; /* of the series that it is about, if any */
  gboolean starts_section;
} GnTooltipRow;

typedef struct
{
  char *title;
  GArray *rows; /* GnTooltipRow */
  char *note;   /* nullable: a sentence below the rows */

  gboolean section_ended; /* private */
} GnTooltip;

/* These copy their texts and make them printable. @value and @detail may be NULL. */
GnTooltip *gn_tooltip_new (const char *title);
void gn_tooltip_add (GnTooltip *self, const char *label, const char *value, const char *detail);
/* Gives the row added last the colour of its series. */
void gn_tooltip_color_row (GnTooltip *self, GnColor color);
/* Adds a sentence to the note. */
void gn_tooltip_add_note (GnTooltip *self, const char *sentence);

/* A row with gn_format_quantity() of @value; none if @value is missing. */
void gn_tooltip_add_quantity (GnTooltip *self, const char *label, double value, const char *unit,
                              guint digits);

/* The next row, if there is one, starts a section. */
void gn_tooltip_end_section (GnTooltip *self);

/* Drops the rows that a small window has no room for, and says so in the note. */
void gn_tooltip_limit_rows (GnTooltip *self);

GnTooltip *gn_tooltip_copy (const GnTooltip *self);
void gn_tooltip_free (GnTooltip *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnTooltip, gn_tooltip_free)
