#include "config.h"

#include "app/figure/gn-figure-name.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"

#define MAX_NAME_CHARS 100

typedef struct
{
  gpointer parent;
  GnDocument *document;
  GnNaming naming;
  char *old_name;
  GnNamedFunc named;

  AdwMessageDialog *dialog;
  GtkEditable *entry;
  GtkLabel *remark;
} Asking;

static const struct
{
  const char *heading, *label;
} texts[] = {
  [GN_NAMING_SAVE] = { N_ ("Save in the Analysis"), N_ ("_Save") },
  [GN_NAMING_RENAME] = { N_ ("Rename Figure"), N_ ("_Rename") },
  [GN_NAMING_EXPORT] = { N_ ("Name the Files"), N_ ("Choose _Folder…") },
};

static void
asking_free (gpointer data, GClosure *closure)
{
  Asking *asking = data;

  g_object_unref (asking->document);
  g_free (asking->old_name);
  g_free (asking);
}

static char *
dup_typed (const Asking *asking)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (asking->entry)));
}

static void
changed_cb (Asking *asking)
{
  g_autofree char *name = dup_typed (asking);
  g_autofree char *stem = gn_figure_name_to_stem (name);
  g_autofree char *remark = NULL;
  GnSavedFigure *other = *name != '\0' && asking->naming != GN_NAMING_EXPORT
                             ? gn_document_find_figure (asking->document, name)
                             : NULL;
  gboolean replaces = other != NULL && asking->naming == GN_NAMING_SAVE;
  gboolean is_taken = other != NULL && !replaces && !g_str_equal (other->name, asking->old_name);

  if (replaces)
    remark = g_strdup_printf (_ ("This replaces the figure “%s”."), other->name);
  else if (is_taken)
    remark = g_strdup_printf (_ ("There is a figure “%s” already."), other->name);
  else if (*name != '\0')
    remark = g_strdup_printf (_ ("Its files are called “%s”."), stem);
  gtk_label_set_text (asking->remark, remark != NULL ? remark : "");
  gn_widget_set_style_class (asking->entry, "error", is_taken);
  adw_message_dialog_set_response_label (
      asking->dialog, "accept", replaces ? _ ("_Replace") : _ (texts[asking->naming].label));
  adw_message_dialog_set_response_enabled (asking->dialog, "accept", *name != '\0' && !is_taken);
}

static void
accepted_cb (Asking *asking)
{
  g_autofree char *name = dup_typed (asking);

  asking->named (asking->parent, asking->old_name, name);
}

void
gn_ask_figure_name (gpointer parent, GnDocument *document, GnNaming naming, const char *name,
                    GnNamedFunc named)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  Asking *asking = g_new (Asking, 1);
  GClosure *accepted = g_cclosure_new_swap (G_CALLBACK (accepted_cb), asking, asking_free);

  *asking = (Asking){ parent, g_object_ref (document), naming, g_strdup (name), named };
  asking->entry = gn_entry_new (_ ("Name"));
  asking->remark = GTK_LABEL (gn_line_new (NULL, "dim-label"));
  g_object_set (asking->entry, "max-length", MAX_NAME_CHARS, "text", name, "width-chars", 32, NULL);
  g_object_set (asking->remark, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 32, NULL);
  gtk_box_append (box, GTK_WIDGET (asking->entry));
  gtk_box_append (box, GTK_WIDGET (asking->remark));
  asking->dialog = gn_ask (parent, _ (texts[naming].heading), GTK_WIDGET (box), "accept",
                           _ (texts[naming].label));

  g_signal_connect_closure (asking->dialog, "response::accept", accepted, FALSE);
  g_signal_connect_swapped (asking->entry, "changed", G_CALLBACK (changed_cb), asking);
  changed_cb (asking);
  gtk_widget_grab_focus (GTK_WIDGET (asking->entry));
}

char *
gn_suggest_figure_name (GnDocument *document, const char *name)
{
  char *free_name = g_strdup (name);

  for (guint number = 2; gn_document_find_figure (document, free_name) != NULL; number++)
    {
      g_free (free_name);
      free_name = g_strdup_printf ("%s-%u", name, number);
    }
  return free_name;
}
