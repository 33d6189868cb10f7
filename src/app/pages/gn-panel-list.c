#include "config.h"

#include "app/pages/gn-panel-list.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-text.h"

#define LIST_WIDTH 280
#define MAX_HEIGHT 380
#define MAX_TITLE_CHARS 36

struct _GnPanelList
{
  GtkBox parent_instance;

  GtkEditable *search;
  GtkListBox *list; /* a row's name is its table's id; the first row stands for all tables */

  GnOptions *options;
  GnChoices *blocks;
  char *title;
  gboolean updating; /* the change that is being signalled is not the user's */
};

G_DEFINE_FINAL_TYPE (GnPanelList, gn_panel_list, GTK_TYPE_BOX)

static gboolean
is_panel (const char *id)
{
  return strchr (id, '.') == NULL;
}

static void
row_selected_cb (GnPanelList *self, GtkListBoxRow *row)
{
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();

  if (self->updating || row == NULL)
    return;

  if (gtk_list_box_row_get_index (row) > 0)
    g_ptr_array_add (ids, (char *) gtk_widget_get_name (GTK_WIDGET (row)));
  else
    for (guint i = 0; i < self->blocks->values->len; i++)
      if (is_panel (self->blocks->values->pdata[i]))
        g_ptr_array_add (ids, self->blocks->values->pdata[i]);
  g_ptr_array_add (ids, NULL);
  g_object_set (self->options, "search", NULL, "block", ids->pdata, NULL);
}

static void
done_cb (GnPanelList *self)
{
  g_signal_emit_by_name (self, "done");
}

static void
search_changed_cb (GnPanelList *self)
{
  const char *text = gtk_editable_get_text (self->search);

  if (*text != '\0')
    g_object_set (self->options, "search", text, "block", NULL, NULL);
  else
    gn_options_unset (self->options, "search");
}

static void
follow_search_cb (GnPanelList *self)
{
  if (!gn_options_is_set (self->options, "search"))
    gtk_editable_set_text (self->search, "");
}

static GtkWidget *
label_new (const char *text, const char *style_class)
{
  g_autofree char *printable = gn_text_printable (text);
  GtkWidget *label = gn_line_new (printable, style_class);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, "tooltip-text",
                printable, NULL);
  return label;
}

static void
append_row (GnPanelList *self, const char *id, const char *text, gboolean is_heading)
{
  GtkWidget *label = label_new (text, is_heading ? "caption-heading" : NULL);

  gtk_list_box_append (self->list,
                       g_object_new (GTK_TYPE_LIST_BOX_ROW, "name", id, "child", label,
                                     "selectable", !is_heading, "activatable", !is_heading, NULL));
  gn_widget_name_row (label, gtk_label_get_text (GTK_LABEL (label)));
}

static void
fill (GnPanelList *self)
{
  gn_list_box_clear (self->list);
  append_row (self, "all", _ ("All Metrics"), FALSE);
  for (guint i = 0; i < self->blocks->values->len; i++)
    append_row (self, self->blocks->values->pdata[i], self->blocks->labels->pdata[i],
                is_panel (self->blocks->values->pdata[i]));
}

static void
gn_panel_list_finalize (GObject *object)
{
  GnPanelList *self = GN_PANEL_LIST (object);

  g_object_unref (self->options);
  g_free (self->title);
  g_clear_pointer (&self->blocks, gn_choices_free);

  G_OBJECT_CLASS (gn_panel_list_parent_class)->finalize (object);
}

static void
gn_panel_list_class_init (GnPanelListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_panel_list_finalize;
  g_signal_new ("done", GN_TYPE_PANEL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_panel_list_init (GnPanelList *self)
{
  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search metrics"), NULL);
  gn_widget_set_accessible_name (self->search, _ ("Search metrics"));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (search_changed_cb), self,
                           G_CONNECT_SWAPPED);

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gn_widget_set_accessible_name (self->list, _ ("Metric Panels"));
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "panel-list");
  g_signal_connect_object (self->list, "row-selected", G_CALLBACK (row_selected_cb), self,
                           G_CONNECT_SWAPPED);

  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (done_cb), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (done_cb), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (done_cb), self);

  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                "propagate-natural-height", TRUE, "max-content-height", MAX_HEIGHT,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
}

GnPanelList *
gn_panel_list_new (GnOptions *options)
{
  GnPanelList *self = g_object_new (GN_TYPE_PANEL_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, "width-request", LIST_WIDTH, NULL);

  self->options = g_object_ref (options);
  g_signal_connect_object (options, "notify::search", G_CALLBACK (follow_search_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
gn_panel_list_update (GnPanelList *self, const GnChoices *blocks, const char *shown)
{
  const char *const *chosen = gn_options_get_list (self->options, "block");
  const char *title = _ ("Metric Panels");
  GtkListBoxRow *row;

  self->updating = TRUE;
  if (self->blocks == NULL || !gn_choices_equal (blocks, self->blocks))
    {
      g_clear_pointer (&self->blocks, gn_choices_free);
      self->blocks = gn_choices_copy (blocks);
      fill (self);
    }
  if (gn_options_is_set (self->options, "search"))
    shown = NULL;
  else if (chosen[0] != NULL)
    shown = is_panel (chosen[0]) ? "all" : chosen[0];
  gtk_list_box_unselect_all (self->list);
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    if (g_strcmp0 (gtk_widget_get_name (GTK_WIDGET (row)), shown) == 0)
      {
        gtk_list_box_select_row (self->list, row);
        title = gtk_label_get_text (GTK_LABEL (gtk_list_box_row_get_child (row)));
      }
  g_free (self->title);
  self->title = gn_text_shorten (title, MAX_TITLE_CHARS);
  self->updating = FALSE;
}

const char *
gn_panel_list_get_title (GnPanelList *self)
{
  return self->title;
}
