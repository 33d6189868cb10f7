#include "config.h"

#include "app/options/gn-columns-form.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "app/options/gn-chooser.h"
#include "model/gn-text.h"

#define MAX_EXAMPLE_CHARS 14

struct _GnColumnsForm
{
  GtkGrid parent_instance;

  GnChooser *columns[GN_N_ROLES];
  GnChooser *units[GN_N_ROLES]; /* NULL for a role without units */
};

enum
{
  SIGNAL_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnColumnsForm, gn_columns_form, GTK_TYPE_GRID)

static void
gn_columns_form_class_init (GnColumnsFormClass *klass)
{
  signals[SIGNAL_CHANGED] = g_signal_new ("changed", GN_TYPE_COLUMNS_FORM, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_columns_form_init (GnColumnsForm *self)
{
  g_object_set (self, "row-spacing", 8, "column-spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
}

static void
chosen_cb (GnColumnsForm *self)
{
  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
}

static GnChooser *
add_chooser (GnColumnsForm *self, GnChoices *choices, const char *name, int column, int row)
{
  GtkWidget *chooser = gn_chooser_new (name);

  choices->current = 0;
  gn_chooser_set_choices (GN_CHOOSER (chooser), choices);
  g_signal_connect_object (chooser, "chosen", G_CALLBACK (chosen_cb), self, G_CONNECT_SWAPPED);
  gtk_grid_attach (GTK_GRID (self), chooser, column, row, 1, 1);
  return GN_CHOOSER (chooser);
}

static GnChoices *
list_columns (const GnUnmapped *table)
{
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "", _ ("None"));
  for (guint i = 0; table->headings[i] != NULL; i++)
    {
      g_autofree char *example =
          gn_text_shorten (table->examples->len > 0 ? ((GStrv) table->examples->pdata[0])[i] : "",
                           MAX_EXAMPLE_CHARS);

      gn_choices_add_printf (choices, table->headings[i], "%s (%s)", table->headings[i], example);
    }
  return choices;
}

GtkWidget *
gn_columns_form_new (const GnUnmapped *table)
{
  GnColumnsForm *self = g_object_new (GN_TYPE_COLUMNS_FORM, NULL);
  g_autoptr (GnChoices) columns = list_columns (table);

  for (GnRole role = 0; role < GN_N_ROLES; role++)
    {
      const GnRoleInfo *info = gn_role_get_info (role);
      g_autofree char *unit_name = g_strdup_printf (_ ("Unit of %s"), _ (info->label));
      g_autoptr (GnChoices) units = gn_choices_new ();

      gtk_grid_attach (GTK_GRID (self), gn_line_new (_ (info->label), NULL), 0, role, 1, 1);
      self->columns[role] = add_chooser (self, columns, _ (info->label), 1, role);
      gn_choices_add (units, "", _ ("Unit"));
      for (const char *const *unit = info->units; *unit != NULL; unit++)
        gn_choices_add (units, *unit, NULL);
      if (info->unit != NULL)
        self->units[role] = add_chooser (self, units, unit_name, 2, role);
    }
  return GTK_WIDGET (self);
}

static gboolean
is_chosen (GnChooser *chooser)
{
  return *gn_chooser_get_value (chooser) != '\0';
}

gboolean
gn_columns_form_is_complete (GnColumnsForm *self)
{
  for (GnRole role = 0; role < GN_N_ROLES; role++)
    if (is_chosen (self->columns[role]) && self->units[role] != NULL &&
        !is_chosen (self->units[role]))
      return FALSE;
  return is_chosen (self->columns[GN_ROLE_CORE]) && is_chosen (self->columns[GN_ROLE_TIME]) &&
         (is_chosen (self->columns[GN_ROLE_POWER]) || is_chosen (self->columns[GN_ROLE_ENERGY]));
}

void
gn_columns_form_apply (GnColumnsForm *self, GnLoadOptions *options)
{
  gn_options_unset (GN_OPTIONS (options), "column");
  for (GnRole role = 0; role < GN_N_ROLES; role++)
    {
      gboolean has_unit = self->units[role] != NULL;
      g_autofree char *item = g_strconcat (
          gn_role_get_info (role)->id, "=", gn_chooser_get_value (self->columns[role]),
          has_unit ? ":" : "", has_unit ? gn_chooser_get_value (self->units[role]) : "", NULL);

      if (is_chosen (self->columns[role]))
        gn_options_toggle_item (options, "column", item);
    }
}
