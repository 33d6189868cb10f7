#include "config.h"

#include "app/figure/gn-sheet-dialog.h"

#include <glib/gi18n.h>

#include "app/figure/gn-figure-name.h"
#include "app/gn-accessible.h"
#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"
#include "charts/output/gn-sheet.h"

#define MAX_COLUMNS 8

typedef struct
{
  GnDocument *document;
  GnSavedFigure *old; /* nullable */
  GPtrArray *parts;   /* utf8: in the order in which they were ticked */
  GPtrArray *ticks;   /* GtkCheckButton, each named as its figure */

  AdwMessageDialog *dialog;
  GtkEditable *name;
  GtkSpinButton *columns;
} Asking;

static void
asking_free (gpointer data, GClosure *closure)
{
  Asking *asking = data;

  g_object_unref (asking->document);
  g_clear_object (&asking->old);
  g_ptr_array_unref (asking->parts);
  g_ptr_array_unref (asking->ticks);
  g_free (asking);
}

static gboolean
find_part (const Asking *asking, const char *name, guint *position)
{
  return g_ptr_array_find_with_equal_func (asking->parts, name, g_str_equal, position);
}

static void
update (Asking *asking)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (asking->name)));
  GnSavedFigure *other = gn_document_find_figure (asking->document, name);
  gboolean is_taken = *name != '\0' && other != NULL && other != asking->old;

  for (guint i = 0; i < asking->ticks->len; i++)
    {
      GtkWidget *tick = asking->ticks->pdata[i];
      g_autofree char *letter = NULL;
      guint position;

      if (find_part (asking, gtk_widget_get_name (tick), &position))
        letter = gn_panel_letter (position);
      gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (tick)),
                          letter != NULL ? letter : "");
    }
  gn_widget_set_style_class (asking->name, "error", is_taken);
  adw_message_dialog_set_response_enabled (asking->dialog, "accept",
                                           *name != '\0' && !is_taken && asking->parts->len > 0);
}

static void
toggled_cb (Asking *asking, GtkWidget *tick)
{
  guint position;

  if (find_part (asking, gtk_widget_get_name (tick), &position))
    g_ptr_array_remove_index (asking->parts, position);
  else
    g_ptr_array_add (asking->parts, g_strdup (gtk_widget_get_name (tick)));
  update (asking);
}

static void
accepted_cb (Asking *asking)
{
  const char *name = gtk_editable_get_text (asking->name);
  g_autoptr (GnSavedFigure) sheet =
      asking->old != NULL ? gn_saved_figure_copy (asking->old, name) : gn_saved_figure_new (name);
  g_autofree char *columns = NULL;

  gtk_spin_button_update (asking->columns);
  columns = g_strdup_printf ("%d", gtk_spin_button_get_value_as_int (asking->columns));
  g_object_set (sheet->figure, "columns", columns, NULL);
  g_ptr_array_set_size (sheet->parts, 0);
  g_ptr_array_extend (sheet->parts, asking->parts, (GCopyFunc) (GCallback) g_strdup, NULL);
  if (asking->old != NULL)
    gn_document_rename_figure (asking->document, asking->old->name, name);
  gn_document_save_figure (asking->document, sheet);
}

static GtkWidget *
tick_row_new (Asking *asking, GnSavedFigure *figure)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", figure->name, "xalign", 0.0, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 30, NULL);
  GtkWidget *tick =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "name", figure->name, "child", label, "hexpand", TRUE,
                    "active", find_part (asking, figure->name, NULL), NULL);
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));

  gn_widget_set_accessible_name (tick, figure->name);
  g_signal_connect_swapped (tick, "toggled", G_CALLBACK (toggled_cb), asking);
  g_ptr_array_add (asking->ticks, tick);
  gtk_box_append (row, tick);
  gtk_box_append (row, gn_line_new (NULL, "heading"));
  return GTK_WIDGET (row);
}

static GtkWidget *
tick_list_new (Asking *asking)
{
  GPtrArray *figures = gn_document_get_saved_figures (asking->document);
  GtkBox *list = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                               "margin-end", 12, NULL);

  for (guint i = 0; asking->old != NULL && i < asking->old->parts->len; i++)
    {
      GnSavedFigure *part =
          gn_document_find_figure (asking->document, asking->old->parts->pdata[i]);

      if (part != NULL && !gn_saved_figure_is_sheet (part))
        g_ptr_array_add (asking->parts, g_strdup (part->name));
    }
  for (guint i = 0; i < figures->len; i++)
    if (!gn_saved_figure_is_sheet (figures->pdata[i]))
      gtk_box_append (list, tick_row_new (asking, figures->pdata[i]));
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       200, NULL);
}

static GtkWidget *
columns_row_new (Asking *asking)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GtkWidget *label = gn_line_new (_ ("Columns"), NULL);
  guint stated = asking->old != NULL ? gn_figure_get_count (asking->old->figure, "columns") : 0;

  asking->columns = gn_spin_button_new (1, MAX (MAX_COLUMNS, stated), 1, _ ("Columns"));
  gtk_spin_button_set_value (asking->columns, stated > 0 ? stated : GN_SHEET_USUAL_COLUMNS);
  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (row, label);
  gtk_box_append (row, GTK_WIDGET (asking->columns));
  return GTK_WIDGET (row);
}

void
gn_ask_for_sheet (gpointer parent, GnDocument *document, GnSavedFigure *sheet)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 12));
  /* Translators: the suggested name of a sheet of figures */
  g_autofree char *suggested = gn_suggest_figure_name (document, _ ("sheet"));
  Asking *asking = g_new0 (Asking, 1);

  asking->document = g_object_ref (document);
  g_set_object (&asking->old, sheet);
  asking->parts = g_ptr_array_new_with_free_func (g_free);
  asking->ticks = g_ptr_array_new ();
  asking->name = gn_entry_new (_ ("Name"));
  gtk_editable_set_text (asking->name, sheet != NULL ? sheet->name : suggested);
  gtk_box_append (box, GTK_WIDGET (asking->name));
  gtk_box_append (box, tick_list_new (asking));
  gtk_box_append (box, columns_row_new (asking));

  asking->dialog = gn_ask (parent, _ ("Sheet of Figures"), GTK_WIDGET (box), "accept", _ ("_Save"));
  adw_message_dialog_set_body (asking->dialog,
                               _ ("Tick the figures in the order in which they are to stand."));
  g_signal_connect_data (asking->dialog, "response::accept", G_CALLBACK (accepted_cb), asking,
                         asking_free, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (asking->name, "changed", G_CALLBACK (update), asking);
  update (asking);
  gtk_widget_grab_focus (GTK_WIDGET (asking->name));
}
