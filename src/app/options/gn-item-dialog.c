#include "config.h"

#include "app/options/gn-item-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"
#include "app/options/gn-chooser.h"
#include "app/options/gn-tick-list.h"
#include "model/gn-text.h"
#include "views/tree/gn-routine-choices.h"

#define FORM_WIDTH 340
#define MAX_ROWS_HEIGHT 300 /* cuts a row, to show that there are more */
#define MAX_EXAMPLES 12

typedef struct
{
  const GnPiece *piece;
  GPtrArray *widgets; /* entries, a GnChooser or a GnTickList */
} Field;

#define GN_TYPE_ITEM_FORM (gn_item_form_get_type ())
G_DECLARE_FINAL_TYPE (GnItemForm, gn_item_form, GN, ITEM_FORM, GtkBox)

struct _GnItemForm
{
  GtkBox parent_instance;

  GnOptions *options;
  const GnOption *option;
  GArray *fields;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE (GnItemForm, gn_item_form, GTK_TYPE_BOX)

/* Returns: (transfer full) (element-type utf8): what is typed or picked in @field */
static GPtrArray *
read_field (const Field *field)
{
  GPtrArray *values = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gboolean is_empty = TRUE;

  for (guint i = 0; i < field->widgets->len; i++)
    {
      gpointer widget = field->widgets->pdata[i];
      g_autofree char *text = NULL;

      if (GN_IS_TICK_LIST (widget))
        for (const char *const *tick = gn_tick_list_get_values (widget); *tick != NULL; tick++)
          g_ptr_array_add (values, g_strdup (*tick));
      else
        text = g_strstrip (g_strdup (GN_IS_CHOOSER (widget) ? gn_chooser_get_value (widget)
                                                            : gtk_editable_get_text (widget)));
      if (text != NULL && (*text != '\0' || field->piece->kind == GN_PIECE_FOR_EACH_RUN))
        g_ptr_array_add (values, g_steal_pointer (&text));
    }
  for (guint i = 0; i < values->len; i++)
    is_empty = is_empty && *(char *) values->pdata[i] == '\0';

  if (is_empty)
    {
      g_ptr_array_set_size (values, 0);
    }
  else if (field->piece->joiner != NULL)
    {
      char *joined = g_strjoinv (field->piece->joiner, (char **) values->pdata);

      g_ptr_array_set_size (values, 0);
      g_ptr_array_add (values, joined);
    }
  return values;
}

/* Returns: (transfer full) (nullable): the options with the answer in them; NULL, and no error,
 * while something is missing */
static GnOptions *
apply_to_copy (GnItemForm *self, GError **error)
{
  g_autoptr (GnOptions) copy = gn_options_copy (self->options);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (items, g_strdup (""));
  for (guint i = 0; i < self->fields->len; i++)
    {
      const Field *field = &g_array_index (self->fields, Field, i);
      const char *before = field->piece->before != NULL ? field->piece->before : "";
      const char *after = field->piece->after;
      g_autoptr (GPtrArray) values = read_field (field);
      g_autoptr (GPtrArray) starts = NULL;

      if (values->len == 0 && field->piece->is_optional)
        continue;
      starts = g_steal_pointer (&items);
      items = g_ptr_array_new_with_free_func (g_free);
      for (guint j = 0; j < values->len; j++)
        {
          if (after != NULL && strstr (values->pdata[j], after) != NULL)
            {
              /* Translators: the label of an entry, and a character such as = */
              gn_refuse_value (error, _ ("%s cannot contain “%s”"), _ (field->piece->label), after);
              return NULL;
            }
          for (guint k = 0; k < starts->len; k++)
            g_ptr_array_add (items,
                             g_strconcat (starts->pdata[k], before, values->pdata[j], after, NULL));
        }
    }

  for (guint i = 0; i < items->len; i++)
    if (*(char *) items->pdata[i] != '\0' &&
        !g_strv_contains (gn_options_get_list (copy, self->option->name), items->pdata[i]) &&
        !gn_options_parse (copy, self->option->name, items->pdata[i], error))
      return NULL;
  return items->len > 0 ? g_steal_pointer (&copy) : NULL;
}

static void
changed_cb (GnItemForm *self)
{
  GtkRoot *dialog = gtk_widget_get_root (GTK_WIDGET (self));
  g_autoptr (GError) error = NULL;
  g_autoptr (GnOptions) changed = apply_to_copy (self, &error);
  g_autofree char *problem = gn_text_printable (error != NULL ? error->message : "");

  g_object_set (self->problem, "label", problem, "visible", error != NULL, NULL);
  if (dialog != NULL)
    adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (dialog), "apply", changed != NULL);
}

static void
apply_cb (GnItemForm *self)
{
  g_autoptr (GnOptions) changed = apply_to_copy (self, NULL);

  if (changed != NULL)
    gn_options_assign_one (self->options, changed, self->option->name);
}

static GtkWidget *
watch (GnItemForm *self, Field *field, gpointer widget, const char *signal)
{
  g_signal_connect_object (widget, signal, G_CALLBACK (changed_cb), self, G_CONNECT_SWAPPED);
  g_ptr_array_add (field->widgets, widget);
  return widget;
}

static GtkWidget *
entry_new (GnItemForm *self, Field *field, const char *name)
{
  GtkEditable *entry = gn_entry_new (name);
  g_autofree char *example = field->piece->example != NULL
                                 ? g_strdup_printf (_ ("For example, %s"), field->piece->example)
                                 : NULL;

  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), example);
  return watch (self, field, entry, "changed");
}

static void
add_heading (GnItemForm *self, const char *text)
{
  GtkWidget *heading = gn_line_new (text, "heading");

  gtk_widget_set_margin_top (heading, 6);
  gtk_box_append (GTK_BOX (self), heading);
}

static void
add_run_rows (GnItemForm *self, Field *field, GnRunSet *runs)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  const char *given = gn_options_get_text (self->options, self->option->name);
  g_auto (GStrv) values = g_strsplit (given != NULL ? given : "", field->piece->joiner, -1);
  guint n_runs = runs != NULL ? gn_run_set_get_n_picked (runs) : 0;

  for (guint i = 0; i < n_runs; i++)
    {
      g_autofree char *name = gn_text_printable (gn_run_set_get_picked (runs, i)->label);
      GtkWidget *label = gn_line_new (name, NULL);
      GtkEditable *entry = gn_entry_new (name);

      g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "hexpand", TRUE, NULL);
      g_object_set (entry, "placeholder-text", _ ("As recorded"), "max-width-chars", 12, "text",
                    g_strv_length (values) == n_runs ? values[i] : "", NULL);
      gtk_grid_attach (grid, label, 0, i, 1, 1);
      gtk_grid_attach (grid, watch (self, field, entry, "changed"), 1, i, 1, 1);
    }
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", grid, "hscrollbar-policy",
                                GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                "max-content-height", MAX_ROWS_HEIGHT, NULL));
}

static void
add_ticks (GnItemForm *self, Field *field, const GnChoices *choices)
{
  GnTickList *list = gn_tick_list_new (_ (field->piece->label));

  gn_tick_list_set_choices (list, choices);
  gtk_box_append (GTK_BOX (self), watch (self, field, list, "notify::values"));
}

static void
add_names (GnItemForm *self, const GnChoices *choices)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (guint i = 0; i < MIN (choices->values->len, MAX_EXAMPLES); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (char *) choices->labels->pdata[i]);
  /* Translators: %s is a list of metrics that a formula may use */
  text = g_strdup_printf (_ ("It may use: %s"), names->str);
  gtk_box_append (GTK_BOX (self), gn_paragraph_new (text, "caption"));
}

static void
add_field (GnItemForm *self, const GnPiece *piece, GnRunSet *runs, GnResult *result)
{
  Field field = { piece, g_ptr_array_new () };
  const GnChoices *offered = result != NULL && piece->choices_of != NULL
                                 ? gn_result_get_choices (result, piece->choices_of)
                                 : NULL;
  g_autoptr (GnChoices) own = NULL;

  add_heading (self, _ (piece->label));
  if (piece->kind == GN_PIECE_FOR_EACH_RUN)
    {
      add_run_rows (self, &field, runs);
    }
  else if (piece->kind == GN_PIECE_ROUTINES && runs != NULL)
    {
      own = offered == NULL ? gn_routine_choices_new (runs) : NULL;
      add_ticks (self, &field, offered != NULL ? offered : own);
      add_heading (self, _ ("And Names That Match"));
      gtk_box_append (GTK_BOX (self), entry_new (self, &field, _ ("And Names That Match")));
    }
  else if (piece->kind == GN_PIECE_TICKS && offered != NULL)
    {
      add_ticks (self, &field, offered);
    }
  else if (piece->choices != NULL)
    {
      GtkWidget *chooser = gn_chooser_new (_ (piece->label));

      own = gn_choices_new_translated (piece->choices, 0);
      gn_chooser_set_choices (GN_CHOOSER (chooser), own);
      gtk_box_append (GTK_BOX (self), watch (self, &field, chooser, "chosen"));
    }
  else
    {
      gtk_box_append (GTK_BOX (self), entry_new (self, &field, _ (piece->label)));
      if (offered != NULL)
        add_names (self, offered);
    }
  g_array_append_val (self->fields, field);
}

static void
clear_field (gpointer field)
{
  g_ptr_array_unref (((Field *) field)->widgets);
}

static void
gn_item_form_finalize (GObject *object)
{
  GnItemForm *self = GN_ITEM_FORM (object);

  g_object_unref (self->options);
  g_array_unref (self->fields);

  G_OBJECT_CLASS (gn_item_form_parent_class)->finalize (object);
}

static void
gn_item_form_class_init (GnItemFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_item_form_finalize;
}

static void
gn_item_form_init (GnItemForm *self)
{
  self->fields = g_array_new (FALSE, FALSE, sizeof (Field));
  g_array_set_clear_func (self->fields, clear_field);
  self->problem = GTK_LABEL (gn_paragraph_new ("", "error"));
}

void
gn_ask_item (gpointer parent, GnOptions *options, const GnOption *option, GnRunSet *runs,
             GnResult *result)
{
  static const GnPiece whole[] = { { N_ ("Name") }, { NULL } };
  GnItemForm *self = g_object_new (GN_TYPE_ITEM_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "spacing", 6, "width-request", FORM_WIDTH, NULL);
  AdwMessageDialog *dialog;

  self->options = g_object_ref (options);
  self->option = option;
  for (const GnPiece *piece = option->pieces != NULL ? option->pieces : whole; piece->label != NULL;
       piece++)
    add_field (self, piece, runs, result);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->problem));

  dialog = gn_ask (parent, _ (option->label), GTK_WIDGET (self), "apply", _ ("_Apply"));
  g_signal_connect_object (dialog, "response::apply", G_CALLBACK (apply_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_root_set_focus (GTK_ROOT (dialog), NULL);
  gtk_widget_child_focus (GTK_WIDGET (self), GTK_DIR_TAB_FORWARD);
  changed_cb (self);
}
