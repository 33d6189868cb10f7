#include "config.h"

#include "app/pages/gn-overview-page.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "app/pages/gn-finding-row.h"
#include "model/gn-text.h"
#include "views/report/gn-summary-view.h"

/* The findings about the ticked runs together, or about the selected one. */
typedef struct
{
  GtkWidget *box;
  GtkLabel *heading;
  GtkListBox *list;
  guint first; /* the finding in its first row */
} Section;

struct _GnOverviewPage
{
  GnPage parent_instance;

  Section across, selected;
};

G_DEFINE_FINAL_TYPE (GnOverviewPage, gn_overview_page, GN_TYPE_PAGE)

/* @result: (nullable) */
static void
fill_section (GnOverviewPage *self, Section *section, GnSummaryResult *result)
{
  gboolean is_across = section == &self->across;
  g_autofree char *heading = NULL;

  gn_list_box_clear (section->list);
  section->first = GN_NONE;
  for (guint i = 0; result != NULL && i < result->findings->items->len; i++)
    {
      const GnFinding *finding = result->findings->items->pdata[i];

      if (finding->is_across_runs != is_across)
        continue;
      section->first = MIN (section->first, i);
      gtk_list_box_append (section->list,
                           gn_finding_row_new (finding, gn_page_get_view (GN_PAGE (self)),
                                               gn_page_get_document (GN_PAGE (self))));
    }
  gtk_widget_set_visible (section->box, section->first != GN_NONE);
  if (section->first == GN_NONE)
    return;

  heading = gn_text_printable (is_across ? result->runs_heading : result->run_heading);
  gtk_label_set_text (section->heading, heading);
}

static void
gn_overview_page_show_result (GnPage *page, GnResult *result)
{
  GnOverviewPage *self = GN_OVERVIEW_PAGE (page);

  fill_section (self, &self->across, GN_SUMMARY_RESULT (result));
  fill_section (self, &self->selected, GN_SUMMARY_RESULT (result));
}

static void
row_activated_cb (GnOverviewPage *self, GtkListBoxRow *row, GtkListBox *list)
{
  guint first = (list == self->across.list ? self->across : self->selected).first;

  GN_PAGE_GET_CLASS (self)->mark_activated (
      GN_PAGE (self), (GnMark){ first + gtk_list_box_row_get_index (row), GN_NONE });
}

static void
gn_overview_page_class_init (GnOverviewPageClass *klass)
{
  GN_PAGE_CLASS (klass)->show_result = gn_overview_page_show_result;
}

static GtkWidget *
make_section (GnOverviewPage *self, Section *section, const char *name)
{
  section->box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                               "visible", FALSE, NULL);
  section->heading = GTK_LABEL (gn_line_new ("", "title-4"));
  section->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_label_set_ellipsize (section->heading, PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_add_css_class (GTK_WIDGET (section->list), "boxed-list");
  gn_widget_set_accessible_name (section->list, name);
  g_signal_connect_swapped (section->list, "row-activated", G_CALLBACK (row_activated_cb), self);
  gtk_box_append (GTK_BOX (section->box), GTK_WIDGET (section->heading));
  gtk_box_append (GTK_BOX (section->box), GTK_WIDGET (section->list));
  return section->box;
}

static void
gn_overview_page_init (GnOverviewPage *self)
{
  GtkWidget *report = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Export Report…"), "action-name",
                                    "win.export-report", "has-frame", FALSE, NULL);
  GtkWidget *sections = gtk_box_new (GTK_ORIENTATION_VERTICAL, 20);
  GtkWidget *clamp = g_object_new (ADW_TYPE_CLAMP, "child", sections, "maximum-size", 1060,
                                   "tightening-threshold", 1000, NULL);

  gtk_widget_add_css_class (sections, "findings");
  gtk_box_append (GTK_BOX (sections),
                  make_section (self, &self->across, _ ("Findings About the Ticked Runs")));
  gtk_box_append (GTK_BOX (sections),
                  make_section (self, &self->selected, _ ("Findings About the Selected Run")));
  gtk_widget_set_visible (GTK_WIDGET (gn_page_get_table_view (GN_PAGE (self))), FALSE);
  gtk_box_append (gn_page_get_table_box (GN_PAGE (self)),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gn_option_bar_add_tool (gn_page_get_option_bar (GN_PAGE (self)), report);
}
