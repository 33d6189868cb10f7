#include "config.h"

#include "charts/gn-tooltip.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"

/* Whole for any name written by hand, yet a tooltip still fits on the screen. */
#define MAX_TITLE_CHARS 1000
#define MAX_ROWS 25

static void
clear_row (gpointer data)
{
  GnTooltipRow *row = data;

  g_free (row->label);
  g_free (row->value);
  g_free (row->detail);
}

GnTooltip *
gn_tooltip_new (const char *title)
{
  GnTooltip *self = g_new0 (GnTooltip, 1);

  self->title = gn_text_shorten (title, MAX_TITLE_CHARS);
  self->rows = g_array_new (FALSE, FALSE, sizeof (GnTooltipRow));
  g_array_set_clear_func (self->rows, clear_row);
  return self;
}

void
gn_tooltip_add (GnTooltip *self, const char *label, const char *value, const char *detail)
{
  GnTooltipRow row = {
    .label = gn_text_readable (label),
    .value = value != NULL ? gn_text_printable (value) : NULL,
    .detail = detail != NULL ? gn_text_printable (detail) : NULL,
    .starts_section = self->section_ended,
  };

  self->section_ended = FALSE;
  g_array_append_val (self->rows, row);
}

void
gn_tooltip_color_row (GnTooltip *self, GnColor color)
{
  g_return_if_fail (self->rows->len > 0);

  g_array_index (self->rows, GnTooltipRow, self->rows->len - 1).color = color;
}

void
gn_tooltip_add_note (GnTooltip *self, const char *sentence)
{
  g_autofree char *earlier = self->note;
  g_autofree char *printable = gn_text_printable (sentence);

  self->note = earlier != NULL ? g_strjoin (" ", earlier, printable, NULL) : g_strdup (printable);
}

void
gn_tooltip_add_quantity (GnTooltip *self, const char *label, double value, const char *unit,
                         guint digits)
{
  g_autofree char *text = gn_format_quantity (value, unit, digits);

  if (!isnan (value))
    gn_tooltip_add (self, label, text, NULL);
}

void
gn_tooltip_end_section (GnTooltip *self)
{
  self->section_ended = self->rows->len > 0;
}

void
gn_tooltip_limit_rows (GnTooltip *self)
{
  guint n_more = self->rows->len - MIN (self->rows->len, MAX_ROWS);
  g_autofree char *note =
      g_strdup_printf (ngettext ("And %u more.", "And %u more.", n_more), n_more);

  if (n_more == 0)
    return;
  g_array_set_size (self->rows, MAX_ROWS);
  gn_tooltip_add_note (self, note);
}

GnTooltip *
gn_tooltip_copy (const GnTooltip *self)
{
  GnTooltip *copy = gn_tooltip_new (self->title);

  for (guint i = 0; i < self->rows->len; i++)
    {
      const GnTooltipRow *row = &g_array_index (self->rows, GnTooltipRow, i);

      copy->section_ended = row->starts_section;
      gn_tooltip_add (copy, row->label, row->value, row->detail);
      gn_tooltip_color_row (copy, row->color);
    }
  copy->note = g_strdup (self->note);
  return copy;
}

void
gn_tooltip_free (GnTooltip *self)
{
  g_free (self->title);
  g_array_unref (self->rows);
  g_free (self->note);
  g_free (self);
}
