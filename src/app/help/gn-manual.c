#include "config.h"

#include "app/help/gn-manual.h"

#include <string.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "app/help/gn-markdown.h"

/* The base names of the pages, as gnomon.gresource.xml has them. */
static const char *const pages[] = {
  "guide.md",          "window.md",           "command-line.md",   "opening.md",
  "routines.md",       "comparing.md",        "categories.md",     "balance.md",
  "scaling.md",        "timelines.md",        "gpu-counters.md",   "energy.md",
  "sweeps.md",         "figures.md",          "analysis-file.md",  "other-tools.md",
  "perf.md",           "futile.md",           "timemory.md",       "hpctoolkit.md",
  "gprof-cprofile.md", "call-trees.md",       "timing-tables.md",  "phase-timings.md",
  "nvidia.md",         "gpu-databases.md",    "rocprof-traces.md", "rocprof-compute.md",
  "power-logs.md",     "frequency-sweeps.md",
};

struct _GnManual
{
  AdwWindow parent_instance;

  GtkListBox *contents;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;

  char *anchor; /* (nullable): the heading to scroll to, once the page is laid out */
};

G_DEFINE_FINAL_TYPE (GnManual, gn_manual, ADW_TYPE_WINDOW)

/* Returns: (transfer none): resources that are not compressed end in a zero, and are never freed */
static const char *
get_text (int page)
{
  g_autofree char *path = g_strconcat (RESOURCE_PATH "/manual/", pages[page], NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_bytes_get_data (bytes, NULL);
}

/* Returns: -1 if @target is no page of the manual */
static int
find_page (const char *target)
{
  g_autofree char *path = g_strndup (target, strcspn (target, "#"));
  g_autofree char *name = g_path_get_basename (path);

  for (gsize i = 0; i < G_N_ELEMENTS (pages) && strchr (path, ':') == NULL; i++)
    if (g_str_equal (name, pages[i]))
      return (int) i;
  return -1;
}

static gboolean
can_follow (const char *target)
{
  return *target == '#' || find_page (target) >= 0;
}

static void
row_selected_cb (GnManual *self, GtkListBoxRow *row)
{
  GtkWidget *page;

  if (row == NULL)
    return;
  page = gn_markdown_new (get_text (gtk_list_box_row_get_index (row)), can_follow);
  gtk_widget_add_css_class (page, "manual");
  adw_clamp_set_child (self->clamp, page);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

/* A tick comes before the frame's layout, so a new page has its size only at the second. */
static gboolean
scroll_to_anchor_cb (GtkWidget *page, GdkFrameClock *clock, gpointer data)
{
  GnManual *self = data;
  graphene_rect_t bounds;

  if (gtk_widget_get_height (page) == 0)
    return G_SOURCE_CONTINUE;
  for (GtkWidget *child = gtk_widget_get_first_child (page); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (g_strcmp0 (gtk_widget_get_name (child), self->anchor) == 0 &&
        gtk_widget_compute_bounds (child, page, &bounds))
      gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller),
                                bounds.origin.y);
  return G_SOURCE_REMOVE;
}

static void
open_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnManual *self = GN_MANUAL (widget);
  const char *target = g_variant_get_string (parameter, NULL);
  const char *mark = strchr (target, '#');

  g_free (self->anchor);
  self->anchor = mark != NULL ? g_strdup (mark + 1) : NULL;
  if (find_page (target) >= 0)
    {
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->contents, find_page (target));

      gtk_widget_grab_focus (GTK_WIDGET (row));
      gtk_list_box_select_row (self->contents, row);
    }
  gtk_widget_add_tick_callback (adw_clamp_get_child (self->clamp), scroll_to_anchor_cb, self, NULL);
}

static void
gn_manual_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), GN_TYPE_MANUAL);
  g_clear_pointer (&GN_MANUAL (object)->anchor, g_free);

  G_OBJECT_CLASS (gn_manual_parent_class)->dispose (object);
}

static void
gn_manual_class_init (GnManualClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_manual_dispose;

  gtk_widget_class_install_action (widget_class, "manual.open", "s", open_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-manual.ui");
  gtk_widget_class_bind_template_child (widget_class, GnManual, contents);
  gtk_widget_class_bind_template_child (widget_class, GnManual, scroller);
  gtk_widget_class_bind_template_child (widget_class, GnManual, clamp);
  gtk_widget_class_bind_template_callback (widget_class, row_selected_cb);
}

static void
gn_manual_init (GnManual *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      const char *heading = get_text ((int) i) + strlen ("# ");
      g_autofree char *title = g_strndup (heading, strcspn (heading, "\n"));
      GtkWidget *label = gn_line_new (title, NULL);

      gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
      gtk_list_box_append (self->contents, label);
      gn_widget_set_accessible_name (gtk_widget_get_parent (label), title);
    }
  gtk_list_box_select_row (self->contents, gtk_list_box_get_row_at_index (self->contents, 0));
}

void
gn_manual_show (GtkApplication *application)
{
  GList *link = gtk_application_get_windows (application);

  while (link != NULL && !GN_IS_MANUAL (link->data))
    link = link->next;
  gtk_window_present (
      link != NULL ? link->data : g_object_new (GN_TYPE_MANUAL, "application", application, NULL));
}
