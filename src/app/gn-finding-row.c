#include "config.h"

#include "app/gn-finding-row.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-chart-view.h"
#include "app/gn-widgets.h"

#define EVIDENCE_WIDTH 400
#define EVIDENCE_HEIGHT 150
#define TEXT_CHARS 30

/* The first choice is the one that leaves the question open. */
static GtkWidget *
answers_new (GnView *view, const GnOption *option)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GPropertyAction) answer = g_property_action_new ("choose", view, option->name);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (answer));
  gtk_widget_insert_action_group (box, "answer", G_ACTION_GROUP (actions));
  for (const GnChoice *choice = option->choices + 1; choice->value != NULL; choice++)
    {
      GtkWidget *button = gtk_button_new_with_label (_ (choice->label));

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", choice->value);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "answer.choose");
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static GtkWidget *
words_new (const GnFinding *finding, GnView *view)
{
  const GnOption *asked =
      finding->asks != NULL ? gn_options_find (GN_OPTIONS (view), finding->asks) : NULL;
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   4, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *title = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *text = gn_paragraph_new (finding->text, NULL);

  gtk_box_append (GTK_BOX (title), gn_line_new (finding->title, "heading"));
  if (finding->is_open)
    gtk_box_append (GTK_BOX (title), gn_line_new (_ ("No verdict"), "open-question"));
  gtk_label_set_width_chars (GTK_LABEL (text), TEXT_CHARS);
  gtk_box_append (GTK_BOX (words), title);
  gtk_box_append (GTK_BOX (words), text);
  if (asked != NULL)
    gtk_box_append (GTK_BOX (words), answers_new (view, asked));
  return words;
}

/* It is only a picture: a click anywhere on the row leads to the page with the whole chart. */
static GtkWidget *
evidence_new (GnChart *evidence)
{
  GtkWidget *chart =
      g_object_new (GN_TYPE_CHART_VIEW, "width-request", EVIDENCE_WIDTH, "height-request",
                    EVIDENCE_HEIGHT, "can-target", FALSE, "focusable", FALSE, "accessible-role",
                    GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gn_chart_view_set_chart (GN_CHART_VIEW (chart), evidence);
  return chart;
}

GtkWidget *
gn_finding_row_new (const GnFinding *finding, GnView *view)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (GTK_BOX (box), words_new (finding, view));
  if (finding->evidence != NULL)
    gtk_box_append (GTK_BOX (box), evidence_new (finding->evidence));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gn_widget_set_accessible_name (row, finding->title);
  return row;
}
