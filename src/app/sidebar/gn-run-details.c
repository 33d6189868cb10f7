#include "config.h"

#include "app/sidebar/gn-run-details.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "model/gn-format.h"

/* More than this belongs in `gnomon-cli info`, not in a sidebar. */
#define MAX_LINES 40
#define MAX_KEY_CHARS 12
#define MAX_VALUE_CHARS 400

struct _GnRunDetails
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (GnRunDetails, gn_run_details, GTK_TYPE_BOX)

static GtkWidget *
text_new (const char *text, const char *style_class)
{
  g_autofree char *printable = gn_text_printable (text);
  g_autofree char *start =
      g_utf8_substring (printable, 0, MIN (g_utf8_strlen (printable, -1), MAX_VALUE_CHARS));
  GtkWidget *label = gn_paragraph_new (start, style_class);

  g_object_set (label, "selectable", TRUE, "can-focus", FALSE, "hexpand", TRUE, "max-width-chars",
                12, NULL);
  return label;
}

static void
add_line (GnRunDetails *self, GtkSizeGroup *keys, const char *key, const char *value)
{
  /* Beside a long key, no value would have room. */
  gboolean is_long = g_utf8_strlen (key, -1) > MAX_KEY_CHARS;
  GtkWidget *line = is_long ? gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)
                            : gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *key_label = text_new (key, "dim-label");

  if (!is_long)
    {
      g_object_set (key_label, "hexpand", FALSE, "width-chars", 8, "max-width-chars", 8, NULL);
      gtk_size_group_add_widget (keys, key_label);
    }
  gtk_box_append (GTK_BOX (line), key_label);
  gtk_box_append (GTK_BOX (line), text_new (value, NULL));
  gtk_box_append (GTK_BOX (self), line);
}

static void
add_count (GnRunDetails *self, GtkSizeGroup *keys, const char *key, guint count)
{
  g_autofree char *text = gn_format_count (count);

  if (count > 0)
    add_line (self, keys, key, text);
}

static guint
count_hosts (GnRun *run)
{
  g_autoptr (GHashTable) hosts = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint rank = 0; gn_run_get_host (run, rank) != NULL; rank++)
    g_hash_table_add (hosts, (char *) gn_run_get_host (run, rank));
  return g_hash_table_size (hosts);
}

static void
add_warnings (GnRunDetails *self, GPtrArray *warnings)
{
  for (guint i = 0; i < MIN (warnings->len, MAX_LINES); i++)
    gtk_box_append (GTK_BOX (self), text_new (g_ptr_array_index (warnings, i), "run-warning"));
  if (warnings->len > MAX_LINES)
    {
      guint n_more = warnings->len - MAX_LINES;
      g_autofree char *more =
          g_strdup_printf (ngettext ("%u more warning", "%u more warnings", n_more), n_more);

      gtk_box_append (GTK_BOX (self), text_new (more, "run-warning"));
    }
}

static void
gn_run_details_class_init (GnRunDetailsClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "rundetails");
}

static void
gn_run_details_init (GnRunDetails *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, NULL);
}

void
gn_run_details_show (GnRunDetails *self, const GnRunEntry *entry)
{
  g_autoptr (GtkSizeGroup) keys = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autofree char *number = NULL;
  g_autofree char *contents = NULL;
  const GnFact *facts;
  guint n_facts;

  gn_widget_remove_children (self);
  if (entry == NULL)
    return;

  number = g_strdup_printf ("%u", entry->number);
  contents = gn_run_summarize (entry->run);
  facts = gn_run_get_facts (entry->run, &n_facts);

  gtk_box_append (GTK_BOX (self), text_new (entry->label, "heading"));
  add_warnings (self, gn_run_get_warnings (entry->run));
  add_count (self, keys, _ ("Ranks"), gn_run_get_ranks (entry->run));
  add_count (self, keys, _ ("Threads"), gn_run_get_threads (entry->run));
  add_count (self, keys, _ ("Hosts"), count_hosts (entry->run));
  for (guint i = 0; i < MIN (n_facts, MAX_LINES); i++)
    add_line (self, keys, g_str_equal (facts[i].key, "date") ? _ ("Date") : facts[i].key,
              facts[i].value);
  add_line (self, keys, _ ("Contents"), contents);
  add_line (self, keys, _ ("Format"), gn_run_get_format (entry->run));
  add_line (self, keys, _ ("Source"), gn_run_get_source (entry->run));
  add_line (self, keys, _ ("Number"), number);
}
