#include "config.h"

#include "app/options/gn-option-bar.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "app/gn-wrap-layout.h"
#include "app/options/gn-chooser.h"
#include "app/options/gn-option-control.h"
#include "app/pages/gn-pair-bar.h"

struct _GnOptionBar
{
  GtkBox parent_instance;

  GtkBox *row;
  GtkStackSwitcher *switcher;
  GtkWidget *run_field;
  GnChooser *run_chooser;
  GnPairBar *pair_bar;
  GtkBox *popover_fields;
  GtkWidget *popover_button;

  GnView *view;
  GnFigure *figure;
  GnDocument *document;
  GnResult *result;    /* the latest */
  GPtrArray *controls; /* GnOptionControl, each owned by its field */
};

G_DEFINE_FINAL_TYPE (GnOptionBar, gn_option_bar, GTK_TYPE_BOX)

static GtkWidget *
field_new (const char *title, GtkWidget *control, gboolean in_popover)
{
  GtkWidget *field = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, in_popover ? 18 : 6);
  GtkWidget *label = gn_line_new (title, in_popover ? NULL : "dim-label");

  gtk_widget_set_hexpand (label, in_popover);
  gtk_box_append (GTK_BOX (field), label);
  gtk_box_append (GTK_BOX (field), control);
  return field;
}

static void
run_chosen_cb (GnOptionBar *self, const char *id)
{
  gn_document_set_current (self->document, g_ascii_strtoull (id, NULL, 10));
}

static void
update_run_chooser (GnOptionBar *self, GnRunSet *runs)
{
  g_autoptr (GnChoices) choices = gn_choices_new ();
  const GnRunEntry *shown = gn_run_set_get_selected (runs);

  if (GN_VIEW_GET_CLASS (self->view)->one_run && gn_run_set_get_n_picked (runs) > 0)
    shown = gn_run_set_get_picked (runs, 0);
  if (shown != NULL)
    for (guint i = 0; i < gn_document_get_n_runs (self->document); i++)
      {
        const GnRunEntry *entry = gn_document_get_entry (self->document, i);
        g_autofree char *id = g_strdup_printf ("%u", entry->id);

        if (entry->id == shown->id)
          choices->current = choices->values->len;
        if (gn_view_supports (self->view, entry->run))
          gn_choices_add (choices, id, entry->label);
      }

  gn_chooser_set_choices (self->run_chooser, choices);
  gtk_widget_set_visible (self->run_field, choices->values->len > 1);
}

static void
gn_option_bar_finalize (GObject *object)
{
  GnOptionBar *self = GN_OPTION_BAR (object);

  g_clear_object (&self->view);
  g_clear_object (&self->figure);
  g_clear_object (&self->result);
  g_clear_object (&self->document);
  g_ptr_array_unref (self->controls);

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
  GtkWidget *popover = gtk_popover_new ();

  self->controls = g_ptr_array_new ();

  self->row = g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_layout_manager (GTK_WIDGET (self->row), g_object_new (GN_TYPE_WRAP_LAYOUT, NULL));
  self->switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "visible", FALSE, NULL);
  gtk_box_append (self->row, GTK_WIDGET (self->switcher));
  self->run_chooser = GN_CHOOSER (gn_chooser_new (_ ("Run")));
  g_signal_connect_object (self->run_chooser, "chosen", G_CALLBACK (run_chosen_cb), self,
                           G_CONNECT_SWAPPED);
  self->run_field = field_new (_ ("Run"), GTK_WIDGET (self->run_chooser), FALSE);
  gtk_box_append (self->row, self->run_field);

  self->popover_fields = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 8));
  gtk_widget_add_css_class (GTK_WIDGET (self->popover_fields), "option-fields");
  gtk_popover_set_child (GTK_POPOVER (popover), GTK_WIDGET (self->popover_fields));
  self->popover_button =
      gn_icon_button_new (GTK_TYPE_MENU_BUTTON, "emblem-system-symbolic", _ ("More Options"));
  g_object_set (self->popover_button, "popover", popover, "valign", GTK_ALIGN_START, NULL);

  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->row));
  gtk_box_append (GTK_BOX (self), self->popover_button);
}

static GtkWidget *
add_control (GnOptionBar *self, gpointer options, const GnOption *option, gboolean in_popover)
{
  GtkWidget *control = gn_option_control_new (options, option);

  gtk_box_append (in_popover ? self->popover_fields : self->row,
                  field_new (_ (option->label), control, in_popover));
  return control;
}

static void
add_view_controls (GnOptionBar *self, gboolean in_popover)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (self->view));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = g_ptr_array_index (options, i);
      GtkWidget *control;

      if (option->place != (in_popover ? GN_OPTION_IN_POPOVER : GN_OPTION_IN_TOOLBAR))
        continue;
      control = add_control (self, self->view, option, in_popover);
      /* Until a result tells which controls apply. */
      gtk_widget_set_visible (gtk_widget_get_parent (control), FALSE);
      g_ptr_array_add (self->controls, control);
    }
}

static void
update_controls (GnOptionBar *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    {
      GnOptionControl *control = g_ptr_array_index (self->controls, i);
      GtkWidget *field = gtk_widget_get_parent (GTK_WIDGET (control));
      const char *name = gn_option_control_get_option (control)->name;

      if (self->result != NULL)
        {
          gn_option_control_set_choices (control, gn_result_get_choices (self->result, name));
          gtk_widget_set_visible (field, !gn_result_hides_option (self->result, name));
        }
      else if (gn_options_is_set (GN_OPTIONS (self->view), name))
        {
          /* It may be why there is no result, so the user must be able to change it. */
          gtk_widget_set_visible (field, TRUE);
        }
    }
}

/* Its drop-downs would take a good part of the time that a page needs to appear. */
static void
fill_popover_cb (GtkMenuButton *button, gpointer data)
{
  GnOptionBar *self = data;

  if (gtk_widget_get_first_child (GTK_WIDGET (self->popover_fields)) != NULL)
    return;
  add_view_controls (self, TRUE);
  add_control (self, self->figure, gn_options_find (GN_OPTIONS (self->figure), "legend"), TRUE);
  update_controls (self);
}

void
gn_option_bar_set_view (GnOptionBar *self, GnView *view, GnFigure *figure, GnDocument *document)
{
  self->view = g_object_ref (view);
  self->figure = g_object_ref (figure);
  self->document = g_object_ref (document);

  self->pair_bar = GN_PAIR_BAR (gn_pair_bar_new (document));
  gtk_box_append (self->row, GTK_WIDGET (self->pair_bar));
  add_view_controls (self, FALSE);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->popover_button), fill_popover_cb,
                                         self, NULL);
  gtk_widget_set_visible (self->run_field, FALSE);
}

void
gn_option_bar_set_siblings (GnOptionBar *self, GtkStack *siblings)
{
  gtk_stack_switcher_set_stack (self->switcher, siblings);
  gtk_widget_set_visible (GTK_WIDGET (self->switcher), siblings != NULL);
}

void
gn_option_bar_add_tool (GnOptionBar *self, GtkWidget *tool)
{
  gtk_widget_set_valign (tool, GTK_ALIGN_START);
  gtk_widget_insert_before (tool, GTK_WIDGET (self), self->popover_button);
}

void
gn_option_bar_update (GnOptionBar *self, GnRunSet *runs, GnResult *result)
{
  g_set_object (&self->result, result);
  update_run_chooser (self, runs);
  gn_pair_bar_set_pair (self->pair_bar, result != NULL ? gn_result_get_pair (result) : NULL);
  update_controls (self);
}

void
gn_option_bar_forget_result (GnOptionBar *self)
{
  g_clear_object (&self->result);
}
