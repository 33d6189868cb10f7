#include "config.h"

#include "app/pages/gn-finding-row.h"

#include <glib/gi18n.h>

#include "app/chart/gn-chart-view.h"
#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "charts/bars/gn-bar-chart.h"
#include "model/gn-text.h"

#define EVIDENCE_WIDTH 240
#define PLOT_HEIGHT 150
#define BARS_HEIGHT 112
#define MAX_NAME_CHARS 24

/* Its buttons reach @action as "answer.NAME". */
static GtkWidget *
button_box_new (GSimpleAction *action)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 4, NULL);

  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (box, "answer", G_ACTION_GROUP (actions));
  return box;
}

/* An action is named after the option that it answers. */
static void
answer_cb (GSimpleAction *action, GVariant *value, GnOptions *view)
{
  gn_options_parse (view, g_action_get_name (G_ACTION (action)), g_variant_get_string (value, NULL),
                    NULL);
}

/* The first choice is the one that leaves the question open. */
static GtkWidget *
answers_new (GnView *view, const GnOption *option)
{
  g_autoptr (GSimpleAction) answer = g_simple_action_new (option->name, G_VARIANT_TYPE_STRING);
  g_autofree char *action = g_strconcat ("answer.", option->name, NULL);
  GtkWidget *box = button_box_new (answer);

  g_signal_connect_object (answer, "activate", G_CALLBACK (answer_cb), view, 0);
  for (const GnChoice *choice = option->choices + 1; choice->value != NULL; choice++)
    {
      GtkWidget *button = gtk_button_new_with_label (_ (choice->label));

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", choice->value);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
      gtk_box_append (GTK_BOX (box), button);
    }
  return box;
}

static void
base_cb (GSimpleAction *action, GVariant *id, GnDocument *document)
{
  gn_document_set_baseline (document, g_variant_get_uint32 (id));
}

static void
add_base_button (GtkWidget *box, const char *label, const GnRunEntry *entry)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", entry->id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "answer.base");
  gtk_box_append (GTK_BOX (box), button);
}

/* Lets the user say which of two runs is the base, or swap them. */
static GtkWidget *
bases_new (GnDocument *document, const GnPair *pair)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("base", G_VARIANT_TYPE_UINT32);
  const GnRunEntry *sides[] = { pair->base, pair->other };
  GtkWidget *box = button_box_new (action);

  g_signal_connect_object (action, "activate", G_CALLBACK (base_cb), document, 0);
  if (pair->reason != GN_BASE_UNKNOWN)
    add_base_button (box, _ ("Swap the Runs"), pair->other);
  for (gsize i = 0; i < G_N_ELEMENTS (sides) && pair->reason == GN_BASE_UNKNOWN; i++)
    {
      g_autofree char *name = gn_text_shorten (sides[i]->label, MAX_NAME_CHARS);
      /* Translators: a button; %s is a run */
      g_autofree char *label = g_strdup_printf (_ ("“%s” Came First"), name);

      add_base_button (box, label, sides[i]);
    }
  return box;
}

static GtkWidget *
words_new (const GnFinding *finding, GnView *view, GnDocument *document)
{
  const GnOption *asked =
      finding->asks != NULL ? gn_options_find (GN_OPTIONS (view), finding->asks) : NULL;
  GtkWidget *words =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, "valign",
                    GTK_ALIGN_CENTER, "margin-top", 8, "margin-bottom", 8, NULL);
  GtkWidget *title = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *text = gn_paragraph_new (finding->text, NULL);

  gtk_box_append (GTK_BOX (title), gn_line_new (finding->title, "heading"));
  if (finding->is_open)
    gtk_box_append (GTK_BOX (title), gn_line_new (_ ("No verdict"), "open-question"));
  gtk_box_append (GTK_BOX (words), title);
  gtk_box_append (GTK_BOX (words), text);
  if (asked != NULL && asked->kind == GN_OPTION_CHOICE)
    gtk_box_append (GTK_BOX (words), answers_new (view, asked));
  if (finding->pair != NULL)
    gtk_box_append (GTK_BOX (words), bases_new (document, finding->pair));
  return words;
}

/* It is only a picture: a click anywhere on the row leads to the page with the whole chart. */
static GtkWidget *
evidence_new (GnChart *evidence)
{
  GtkWidget *chart =
      g_object_new (GN_TYPE_CHART_VIEW, "width-request", EVIDENCE_WIDTH, "height-request",
                    GN_IS_BAR_CHART (evidence) ? BARS_HEIGHT : PLOT_HEIGHT, "valign",
                    GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gn_chart_view_make_thumbnail (GN_CHART_VIEW (chart));
  gn_chart_view_set_chart (GN_CHART_VIEW (chart), evidence);
  return chart;
}

GtkWidget *
gn_finding_row_new (const GnFinding *finding, GnView *view, GnDocument *document)
{
  /* Boxes would search for the text's width at each height, which slows the first frame. */
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, NULL);
  GtkGrid *halves = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "column-homogeneous", TRUE,
                                  "hexpand", TRUE, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, NULL);

  gtk_grid_attach (halves, words_new (finding, view, document), 0, 0, 1, 1);
  if (finding->evidence != NULL)
    gtk_grid_attach (halves, evidence_new (finding->evidence), 1, 0, 1, 1);
  gtk_grid_attach (grid, GTK_WIDGET (halves), 0, 0, 1, 1);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic", "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                   1, 0, 1, 1);
  gn_widget_set_accessible_name (row, finding->title);
  return row;
}
