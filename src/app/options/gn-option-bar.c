#include "config.h"

#include "app/options/gn-option-bar.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "app/options/gn-chips.h"
#include "app/options/gn-option-control.h"
#include "app/options/gn-overflow-layout.h"
#include "app/pages/gn-pair-bar.h"
#include "charts/lines/gn-line-chart.h"

#define MAX_POPOVER_HEIGHT 440
#define FIELD_HEIGHT 34 /* of a button: a label stands level with the first of a list */

/* An option's widgets: a label with its control, in the row, in the popover, or in both. */
typedef struct
{
  const GnOption *option;
  GtkWidget *in_row, *in_popover; /* nullable */
  GtkWidget *row_label;           /* nullable: one that the row may do without */
  gboolean applies;
} Field;

struct _GnOptionBar
{
  GtkBox parent_instance;

  GtkStackSwitcher *switcher;
  GnPairBar *pair_bar;
  GtkBox *row;
  GnChips *chips;
  GtkBox *popover_fields;
  GtkWidget *free_y_field; /* nullable */
  GtkWidget *popover_button;

  GnView *view;
  GnFigure *figure;
  GnRunSet *runs;   /* the latest */
  GnResult *result; /* likewise */
  GArray *fields;
};

G_DEFINE_FINAL_TYPE (GnOptionBar, gn_option_bar, GTK_TYPE_BOX)

/* "Mean" and "All Ranks" say what they are; "Automatic" and a bare number do not. */
static gboolean
needs_label (const GnOption *option)
{
  return option->kind == GN_OPTION_NUMBER ||
         (option->choices != NULL && g_strcmp0 (option->choices[0].label, "Automatic") == 0);
}

static GtkWidget *
row_field_new (GnOptionBar *self, const GnOption *option)
{
  GtkWidget *field = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
  GtkWidget *toggle;

  if (option->kind != GN_OPTION_FLAG)
    {
      if (needs_label (option))
        gtk_box_append (GTK_BOX (field), gn_line_new (_ (option->label), "dim-label"));
      gtk_box_append (GTK_BOX (field), gn_option_control_new (GN_OPTIONS (self->view), option));
      return field;
    }

  toggle = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (option->label), "has-frame", FALSE,
                         "tooltip-text", _ (option->help), NULL);
  gtk_widget_add_css_class (toggle, "flag");
  g_object_bind_property (self->view, option->name, toggle, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  gtk_box_append (GTK_BOX (field), toggle);
  return field;
}

static GtkWidget *
add_popover_field (GnOptionBar *self, gpointer options, const GnOption *option)
{
  GtkWidget *field = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *label = gn_line_new (_ (option->label), NULL);

  g_object_set (label, "hexpand", TRUE, "valign", GTK_ALIGN_START, "height-request", FIELD_HEIGHT,
                NULL);
  gtk_box_append (GTK_BOX (field), label);
  gtk_box_append (GTK_BOX (field), gn_option_control_new (options, option));
  gtk_box_append (self->popover_fields, field);
  return field;
}

/* @field: (nullable) */
static void
update_control (GnOptionBar *self, GtkWidget *field)
{
  GtkWidget *control = field != NULL ? gtk_widget_get_last_child (field) : NULL;

  if (GN_IS_OPTION_CONTROL (control))
    gn_option_control_set_result (GN_OPTION_CONTROL (control), self->runs, self->result);
}

static void
update_fields (GnOptionBar *self)
{
  GnChart *chart = self->result != NULL ? gn_result_get_chart (self->result) : NULL;

  if (self->free_y_field != NULL)
    gtk_widget_set_visible (self->free_y_field, GN_IS_LINE_CHART (chart) &&
                                                    gn_line_chart_shares_y (GN_LINE_CHART (chart)));
  for (guint i = 0; i < self->fields->len; i++)
    {
      Field *field = &g_array_index (self->fields, Field, i);

      /* Without a result, an option that is set may be the reason, so it must be in reach. */
      if (self->result != NULL)
        field->applies = !gn_result_hides_option (self->result, field->option->name);
      else
        field->applies |= gn_options_is_set (GN_OPTIONS (self->view), field->option->name);

      update_control (self, field->in_row);
      update_control (self, field->in_popover);
      if (field->row_label != NULL)
        gtk_widget_set_visible (field->row_label, field->applies);
      if (field->in_row != NULL)
        gtk_widget_set_visible (field->in_row, field->applies);
      if (field->in_popover != NULL)
        gtk_widget_set_visible (field->in_popover,
                                field->applies && (field->in_row == NULL ||
                                                   !gtk_widget_get_child_visible (field->in_row)));
    }
}

/* Its drop-downs would take a good part of the time that a page needs to appear. */
static void
fill_popover_cb (GtkMenuButton *button, gpointer data)
{
  GnOptionBar *self = data;

  if (gtk_menu_button_get_popover (button) == NULL)
    {
      GtkWidget *scroller;

      self->popover_fields = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
      gtk_widget_add_css_class (GTK_WIDGET (self->popover_fields), "option-fields");
      for (guint i = 0; i < self->fields->len; i++)
        {
          Field *field = &g_array_index (self->fields, Field, i);

          field->in_popover = add_popover_field (self, self->view, field->option);
        }
      self->free_y_field = add_popover_field (
          self, self->figure, gn_options_find (GN_OPTIONS (self->figure), "free-y"));
      add_popover_field (self, self->figure, gn_options_find (GN_OPTIONS (self->figure), "legend"));
      scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->popover_fields,
                               "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                               TRUE, "max-content-height", MAX_POPOVER_HEIGHT, NULL);
      gtk_menu_button_set_popover (button,
                                   g_object_new (GTK_TYPE_POPOVER, "child", scroller, "halign",
                                                 GTK_ALIGN_END, "has-arrow", FALSE, NULL));
    }
  update_fields (self);
}

static void
gn_option_bar_finalize (GObject *object)
{
  GnOptionBar *self = GN_OPTION_BAR (object);

  g_clear_object (&self->view);
  g_clear_object (&self->figure);
  g_clear_object (&self->runs);
  g_clear_object (&self->result);
  g_array_unref (self->fields);

  G_OBJECT_CLASS (gn_option_bar_parent_class)->finalize (object);
}

static void
gn_option_bar_class_init (GnOptionBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_option_bar_finalize;
}

static void
gn_option_bar_init (GnOptionBar *self)
{
  self->fields = g_array_new (FALSE, FALSE, sizeof (Field));

  self->switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "visible", FALSE, "margin-end", 6, NULL);
  self->row = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  gtk_widget_set_layout_manager (GTK_WIDGET (self->row),
                                 g_object_new (GN_TYPE_OVERFLOW_LAYOUT, NULL));
  self->popover_button =
      gn_icon_button_new (GTK_TYPE_MENU_BUTTON, "emblem-system-symbolic", _ ("More Options"));

  gtk_box_set_spacing (GTK_BOX (self), 4);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->switcher));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->row));
  gtk_box_append (GTK_BOX (self), self->popover_button);
}

static void
add_fields (GnOptionBar *self, GnOptionPlace place)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (self->view));

  for (guint i = 0; i < options->len; i++)
    {
      Field field = { options->pdata[i] };

      if ((g_strcmp0 (field.option->name, GN_VIEW_GET_CLASS (self->view)->toolbar_option) == 0
               ? GN_OPTION_IN_TOOLBAR
               : field.option->place) != place)
        continue;
      if (place == GN_OPTION_IN_TOOLBAR && field.option->kind != GN_OPTION_FLAG &&
          !needs_label (field.option))
        {
          field.row_label = gn_line_new (_ (field.option->label), "dim-label");
          gtk_widget_set_visible (field.row_label, FALSE);
          gtk_box_append (self->row, field.row_label);
        }
      if (place == GN_OPTION_IN_TOOLBAR)
        {
          field.in_row = row_field_new (self, field.option);
          gtk_box_append (self->row, field.in_row);
        }
      g_array_append_val (self->fields, field);
    }
}

void
gn_option_bar_set_view (GnOptionBar *self, GnView *view, GnFigure *figure, GnDocument *document)
{
  self->view = g_object_ref (view);
  self->figure = g_object_ref (figure);

  self->pair_bar = GN_PAIR_BAR (gn_pair_bar_new (document));
  gtk_widget_insert_before (GTK_WIDGET (self->pair_bar), GTK_WIDGET (self), GTK_WIDGET (self->row));
  add_fields (self, GN_OPTION_IN_TOOLBAR);
  add_fields (self, GN_OPTION_IN_POPOVER);
  self->chips = gn_chips_new (GN_OPTIONS (view));
  gtk_box_append (self->row, GTK_WIDGET (self->chips));
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->popover_button), fill_popover_cb,
                                         self, NULL);
}

void
gn_option_bar_set_siblings (GnOptionBar *self, GtkStack *siblings)
{
  gtk_stack_switcher_set_stack (self->switcher, siblings);
  gtk_widget_set_visible (GTK_WIDGET (self->switcher), siblings != NULL);
}

void
gn_option_bar_add_lead (GnOptionBar *self, GtkWidget *lead)
{
  gtk_box_insert_child_after (GTK_BOX (self), lead, GTK_WIDGET (self->switcher));
}

void
gn_option_bar_add_tool (GnOptionBar *self, GtkWidget *tool)
{
  gtk_widget_insert_before (tool, GTK_WIDGET (self), self->popover_button);
}

void
gn_option_bar_update (GnOptionBar *self, GnRunSet *runs, GnResult *result)
{
  g_set_object (&self->runs, runs);
  g_set_object (&self->result, result);
  gn_pair_bar_set_pair (self->pair_bar, result != NULL ? gn_result_get_pair (result) : NULL);
  gn_chips_set_result (self->chips, result);
  update_fields (self);
}

void
gn_option_bar_forget_result (GnOptionBar *self)
{
  g_clear_object (&self->runs);
  g_clear_object (&self->result);
  update_fields (self);
  gn_chips_set_result (self->chips, NULL);
}
