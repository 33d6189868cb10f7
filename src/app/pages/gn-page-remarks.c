/* What a page says beside its chart: its headline, its notes, and what is filtered out. */

#include "config.h"

#include "app/pages/gn-page-private.h"

#include "model/gn-text.h"

/* Shows @bar only if there is @text (nullable), of which the hover has what @label cuts off. */
static void
show_text (GtkWidget *bar, GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (label), text);
  gtk_widget_set_visible (bar, text != NULL);
}

/* Returns: (transfer full) (nullable) */
static char *
join_notes (GPtrArray *notes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *note = gn_text_printable (g_ptr_array_index (notes, i));

      if (text->len > 0)
        g_string_append (text, g_str_has_suffix (text->str, ".") ? " " : " · ");
      g_string_append (text, note);
    }
  return g_string_free (text, text->len == 0);
}

void
gn_page_update_remarks (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  GnResult *result = priv->result;
  g_autofree char *notes = result != NULL ? join_notes (gn_result_get_notes (result)) : NULL;

  show_text (priv->notes_bar, priv->notes, notes);
  show_text (GTK_WIDGET (priv->headline), priv->headline,
             result != NULL ? gn_result_get_headline (result) : NULL);
  show_text (priv->filter_bar, priv->filters,
             result != NULL ? gn_result_get_filters (result) : NULL);
  gtk_widget_set_visible (priv->show_all_button,
                          result != NULL && gn_result_get_filter_options (result)->len > 0);
}

static void
show_all_cb (GnPage *self)
{
  GnResult *result = gn_page_get_result (self);
  g_autoptr (GPtrArray) options = g_ptr_array_ref (gn_result_get_filter_options (result));

  for (guint i = 0; i < options->len; i++)
    gn_options_unset (GN_OPTIONS (gn_page_get_view (self)), options->pdata[i]);
}

void
gn_page_class_init_remarks (GnPageClass *klass)
{
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (klass), show_all_cb);
}
