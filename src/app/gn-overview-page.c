#include "config.h"

#include "app/gn-overview-page.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "views/gn-summary-view.h"

struct _GnOverviewPage
{
  GnPage parent_instance;

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (GnOverviewPage, gn_overview_page, GN_TYPE_PAGE)

static GtkWidget *
row_new (const GnFinding *finding)
{
  GtkWidget *texts = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   4, "hexpand", TRUE, NULL);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (GTK_BOX (texts), gn_line_new (finding->title, "heading"));
  gtk_box_append (GTK_BOX (texts), gn_paragraph_new (finding->text, NULL));
  gtk_box_append (GTK_BOX (box), texts);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gn_widget_set_accessible_name (row, finding->title);
  return row;
}

static void
gn_overview_page_show_result (GnPage *page, GnResult *result)
{
  GtkListBox *list = GN_OVERVIEW_PAGE (page)->list;
  GPtrArray *findings = result != NULL ? GN_SUMMARY_RESULT (result)->findings->items : NULL;

  gn_list_box_clear (list);
  for (guint i = 0; findings != NULL && i < findings->len; i++)
    gtk_list_box_append (list, row_new (findings->pdata[i]));
}

static void
row_activated_cb (GnPage *page, GtkListBoxRow *row)
{
  GN_PAGE_GET_CLASS (page)->mark_activated (page,
                                            (GnMark){ gtk_list_box_row_get_index (row), GN_NONE });
}

static void
gn_overview_page_class_init (GnOverviewPageClass *klass)
{
  GN_PAGE_CLASS (klass)->show_result = gn_overview_page_show_result;
}

static void
gn_overview_page_init (GnOverviewPage *self)
{
  GtkWidget *report = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Export Report…"), "action-name",
                                    "win.export-report", "has-frame", FALSE, NULL);
  GtkWidget *clamp;

  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                             GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "boxed-list");
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "findings");
  gn_widget_set_accessible_name (self->list, _ ("Findings"));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (row_activated_cb), self);

  clamp = g_object_new (ADW_TYPE_CLAMP, "child", self->list, "maximum-size", 760,
                        "tightening-threshold", 600, NULL);
  gtk_widget_set_visible (GTK_WIDGET (gn_page_get_table_view (GN_PAGE (self))), FALSE);
  gtk_box_append (gn_page_get_table_box (GN_PAGE (self)),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", clamp, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gn_option_bar_add_tool (gn_page_get_option_bar (GN_PAGE (self)), report);
}
