/* What a page says beside its chart: its headline and its notes above, and its caption below. */

#include "config.h"

#include "app/pages/gn-page-private.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-text.h"

static gboolean
append_label_cb (const GMatchInfo *match, GString *text, gpointer view)
{
  g_autofree char *whole = g_match_info_fetch (match, 0);
  g_autofree char *name = g_match_info_fetch (match, 1);
  const GnOption *option = gn_options_find (view, name);

  if (option != NULL)
    /* Translators: the label of a control, inside a sentence */
    g_string_append_printf (text, _ ("“%s”"), _ (option->label));
  else
    g_string_append (text, whole);
  return FALSE;
}

char *
gn_page_reword (GnPage *self, const char *message)
{
  g_autofree char *pattern =
      g_strdup_printf ("(?<!\\S)(?:%s )?--([a-z-]+)", gn_view_get_id (gn_page_get_view (self)));
  g_autoptr (GRegex) flag = g_regex_new (pattern, 0, 0, NULL);
  g_autofree char *text = gn_text_printable (message);

  return g_regex_replace_eval (flag, text, -1, 0, 0, append_label_cb, gn_page_get_view (self),
                               NULL);
}

/* Returns: (transfer full) */
static char *
join_notes (GnPage *self, GPtrArray *notes)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *note = gn_page_reword (self, g_ptr_array_index (notes, i));

      if (text->len > 0)
        g_string_append (text, g_str_has_suffix (text->str, ".") ? " " : " · ");
      g_string_append (text, note);
    }
  return g_string_free (text, FALSE);
}

static void
show_text (GtkWidget *bar, GtkLabel *label, const char *text)
{
  g_autofree char *glued = gn_text_glue_numbers (text != NULL ? text : "");

  gtk_label_set_text (label, glued);
  gtk_widget_set_visible (bar, text != NULL && *text != '\0');
}

void
gn_page_set_headline (GnPage *self, const char *text)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  show_text (GTK_WIDGET (priv->headline), priv->headline, text);
  gtk_label_set_lines (priv->notes, text != NULL ? 1 : 2);
  gtk_widget_set_visible (priv->remarks, gtk_widget_get_visible (GTK_WIDGET (priv->headline)) ||
                                             gtk_widget_get_visible (priv->notes_bar));
}

void
gn_page_update_remarks (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  GnResult *result = priv->result;
  GnChart *chart = result != NULL ? gn_result_get_chart (result) : NULL;
  g_autofree char *notes = result != NULL ? join_notes (self, gn_result_get_notes (result)) : NULL;

  show_text (priv->notes_bar, priv->notes, notes);
  gn_page_set_headline (self, result != NULL ? gn_result_get_headline (result) : NULL);
  show_text (priv->caption_bar, priv->caption,
             chart != NULL ? gn_chart_get_subtitle (chart) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (priv->unit_button),
                          result != NULL && gn_result_get_unitless (result) != NULL);
}

static gboolean
is_cut (GtkLabel *label)
{
  return gtk_widget_is_visible (GTK_WIDGET (label)) &&
         pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

void
gn_page_offer_more (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  /* Its room stays, so that the text is not wrapped anew. */
  gtk_widget_set_child_visible (GTK_WIDGET (priv->more_button),
                                is_cut (priv->headline) || is_cut (priv->notes));
}

/* A popover, so that a long text takes nothing from the chart. */
static void
fill_more_cb (GtkMenuButton *button, gpointer self)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  g_autofree char *text = g_strjoin ("\n\n", gtk_label_get_text (priv->headline),
                                     gtk_label_get_text (priv->notes), NULL);
  GtkWidget *label = gn_paragraph_new (g_strstrip (text), "option-fields");
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", 380, NULL);

  g_object_set (label, "width-chars", 64, "max-width-chars", 64, NULL);
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", scroller, "halign",
                                                     GTK_ALIGN_END, "has-arrow", FALSE, NULL));
}

static void
fill_units_cb (GtkMenuButton *button, gpointer self)
{
  static const GnChoice units[] = {
    { "s", N_ ("Seconds") },       { "ms", N_ ("Milliseconds") }, { "us", N_ ("Microseconds") },
    { "ns", N_ ("Nanoseconds") },  { "B", N_ ("Bytes") },         { "J", N_ ("Joules") },
    { "samples", N_ ("Samples") }, { "cycles", N_ ("Cycles") },
  };
  g_autoptr (GMenu) menu = g_menu_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    {
      g_autofree char *action = g_strconcat ("page.state-unit::", units[i].value, NULL);

      g_menu_append (menu, _ (units[i].label), action);
    }
  g_menu_append (menu, _ ("Other…"), "win.load-options");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
state_unit_cb (GtkWidget *widget, const char *action, GVariant *unit)
{
  GnResult *result = gn_page_get_result (GN_PAGE (widget));
  const char *metric = result != NULL ? gn_result_get_unitless (result) : NULL;

  if (metric != NULL)
    gtk_widget_activate_action (widget, "win.state-unit", "(^ay@s)", metric, unit);
}

static gboolean
caption_tooltip_cb (GtkLabel *caption, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (caption));
  return is_cut (caption);
}

void
gn_page_class_init_remarks (GnPageClass *klass)
{
  gtk_widget_class_bind_template_callback (GTK_WIDGET_CLASS (klass), caption_tooltip_cb);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "page.state-unit", "s", state_unit_cb);
}

void
gn_page_init_remarks (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  gn_widget_set_accessible_name (priv->more_button, _ ("Read More"));
  gn_widget_set_accessible_name (priv->unit_button, _ ("Set Unit"));
  gtk_menu_button_set_create_popup_func (priv->more_button, fill_more_cb, self, NULL);
  gtk_menu_button_set_create_popup_func (priv->unit_button, fill_units_cb, self, NULL);
}
