#include "config.h"

#include "document/gn-document-figures.h"

#include "document/gn-document-private.h"

GPtrArray *
gn_document_get_saved_figures (GnDocument *self)
{
  return self->saved_figures;
}

static guint
find_position (GnDocument *self, const char *name)
{
  for (guint i = 0; i < self->saved_figures->len; i++)
    if (gn_figure_names_collide (GN_SAVED_FIGURE (self->saved_figures->pdata[i])->name, name))
      return i;
  return GN_NONE;
}

GnSavedFigure *
gn_document_find_figure (GnDocument *self, const char *name)
{
  guint position = find_position (self, name);

  return position != GN_NONE ? self->saved_figures->pdata[position] : NULL;
}

void
gn_document_set_saved_figures (GnDocument *self, GPtrArray *figures)
{
  g_autoptr (GPtrArray) old = self->saved_figures;

  self->saved_figures = g_ptr_array_ref (figures);
  if (figures != old)
    g_signal_emit_by_name (self, "figures-changed");
}

/* Copies of the document share the list. Returns: (transfer full): one to change */
static GPtrArray *
copy_list (GnDocument *self)
{
  GPtrArray *figures = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->saved_figures->len; i++)
    g_ptr_array_add (figures, g_object_ref (self->saved_figures->pdata[i]));
  return figures;
}

/* @figure: (transfer full) */
static void
put (GPtrArray *figures, guint position, GnSavedFigure *figure)
{
  g_object_unref (figures->pdata[position]);
  figures->pdata[position] = figure;
}

void
gn_document_save_figure (GnDocument *self, GnSavedFigure *figure)
{
  g_autoptr (GPtrArray) figures = copy_list (self);
  guint position = find_position (self, figure->name);

  if (position == GN_NONE)
    g_ptr_array_add (figures, g_object_ref (figure));
  else
    put (figures, position, g_object_ref (figure));
  gn_document_set_saved_figures (self, figures);
}

static void
rename_parts (GPtrArray *figures, guint position, const char *name, const char *new_name)
{
  g_autoptr (GnSavedFigure) sheet = gn_saved_figure_copy (figures->pdata[position], NULL);

  for (guint i = 0; i < sheet->parts->len; i++)
    if (gn_figure_names_collide (sheet->parts->pdata[i], name))
      {
        g_free (sheet->parts->pdata[i]);
        sheet->parts->pdata[i] = g_strdup (new_name);
        put (figures, position, g_object_ref (sheet));
      }
}

gboolean
gn_document_rename_figure (GnDocument *self, const char *name, const char *new_name)
{
  g_autoptr (GPtrArray) figures = copy_list (self);
  g_autoptr (GnSavedFigure) renamed = NULL;
  guint position = find_position (self, name), other;

  if (position == GN_NONE)
    return FALSE;
  renamed = gn_saved_figure_copy (figures->pdata[position], new_name);
  other = find_position (self, renamed->name);
  if (other != GN_NONE && other != position)
    return FALSE;
  if (g_str_equal (renamed->name, GN_SAVED_FIGURE (figures->pdata[position])->name))
    return TRUE;

  put (figures, position, g_object_ref (renamed));
  for (guint i = 0; i < figures->len; i++)
    rename_parts (figures, i, name, renamed->name);
  gn_document_set_saved_figures (self, figures);
  return TRUE;
}

void
gn_document_delete_figure (GnDocument *self, const char *name)
{
  g_autoptr (GPtrArray) figures = copy_list (self);
  guint position = find_position (self, name);

  if (position == GN_NONE)
    return;
  g_ptr_array_remove_index (figures, position);
  gn_document_set_saved_figures (self, figures);
}
