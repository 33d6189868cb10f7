#include "config.h"

#include "app/sidebar/gn-run-details.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-widgets.h"
#include "model/gn-format.h"

/* More than this belongs in `gnomon-cli info`, not in a sidebar. */
#define MAX_LINES 40
#define MAX_LINE_CHARS 26
#define MAX_VALUE_LINES 3
#define MAX_VALUE_CHARS 400

struct _GnRunDetails
{
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (GnRunDetails, gn_run_details, GTK_TYPE_BOX)

static char *
dup_start (const char *text)
{
  g_autofree char *printable = gn_text_printable (text);

  return g_utf8_substring (printable, 0, MIN (g_utf8_strlen (printable, -1), MAX_VALUE_CHARS));
}

/* Sentences wrap. */
static GtkWidget *
warning_new (const char *text)
{
  g_autofree char *start = dup_start (text);
  GtkWidget *label = gn_paragraph_new (start, "run-warning");

  g_object_set (label, "selectable", TRUE, "can-focus", FALSE, "max-width-chars", 12, NULL);
  return label;
}

static gboolean
tooltip_cb (GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_label_get_text (label));
  return pango_layout_is_ellipsized (gtk_label_get_layout (label));
}

/* It has a tooltip where it is cut short. */
static GtkWidget *
line_new (const char *text, const char *style_class, PangoEllipsizeMode ellipsize)
{
  g_autofree char *start = dup_start (text);
  GtkWidget *label = gn_line_new (start, style_class);

  g_object_set (label, "selectable", TRUE, "can-focus", FALSE, "ellipsize", ellipsize,
                "max-width-chars", MAX_LINE_CHARS, "has-tooltip", TRUE, NULL);
  g_signal_connect (label, "query-tooltip", G_CALLBACK (tooltip_cb), NULL);
  return label;
}

/* A value goes beside its key where both fit, and else below it, where it wraps between words. */
static void
add_line (GnRunDetails *self, const char *key, const char *value)
{
  gboolean is_long = g_utf8_strlen (key, -1) + g_utf8_strlen (value, -1) > MAX_LINE_CHARS;
  GtkWidget *row = is_long ? gtk_box_new (GTK_ORIENTATION_VERTICAL, 0)
                           : gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *key_label = line_new (key, "dim-label", PANGO_ELLIPSIZE_END);
  GtkWidget *value_label = line_new (value, "numeric", PANGO_ELLIPSIZE_MIDDLE);

  gtk_widget_set_hexpand (key_label, TRUE);
  gtk_box_append (GTK_BOX (row), key_label);
  gtk_box_append (GTK_BOX (row), value_label);
  if (is_long && strchr (value, ' ') != NULL)
    g_object_set (value_label, "ellipsize", PANGO_ELLIPSIZE_END, "wrap", TRUE, "lines",
                  MAX_VALUE_LINES, "yalign", 0.0, NULL);
  gtk_box_append (GTK_BOX (self), row);
}

static void
add_count (GnRunDetails *self, const char *key, guint count)
{
  g_autofree char *text = gn_format_count (count);

  if (count > 0)
    add_line (self, key, text);
}

/* A file's own word, such as "device", gets the capital that the other keys have. */
static void
add_fact (GnRunDetails *self, const GnFact *fact)
{
  g_autofree char *key = g_strdup (g_str_equal (fact->key, "date") ? _ ("Date") : fact->key);

  if (g_str_equal (key, "cpu") || g_str_equal (key, "gpu"))
    for (char *letter = key; *letter != '\0'; letter++)
      *letter = g_ascii_toupper (*letter);
  else if (key[strspn (key, G_CSET_a_2_z " ")] == '\0')
    key[0] = g_ascii_toupper (key[0]);
  add_line (self, key, fact->value);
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
    gtk_box_append (GTK_BOX (self), warning_new (g_ptr_array_index (warnings, i)));
  if (warnings->len > MAX_LINES)
    {
      guint n_more = warnings->len - MAX_LINES;
      g_autofree char *more =
          g_strdup_printf (ngettext ("%u more warning", "%u more warnings", n_more), n_more);

      gtk_box_append (GTK_BOX (self), warning_new (more));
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
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 0, NULL);
}

void
gn_run_details_show (GnRunDetails *self, const GnRunEntry *entry)
{
  g_autofree char *file = NULL, *folder = NULL;
  g_autofree char *contents = NULL;
  const GnFact *facts;
  guint n_facts;

  gn_widget_remove_children (self);
  if (entry == NULL)
    return;

  file = g_path_get_basename (gn_run_get_source (entry->run));
  folder = g_path_get_dirname (gn_run_get_source (entry->run));
  contents = gn_run_summarize (entry->run);
  facts = gn_run_get_facts (entry->run, &n_facts);

  gtk_box_append (GTK_BOX (self), line_new (entry->label, "heading", PANGO_ELLIPSIZE_MIDDLE));
  add_warnings (self, gn_run_get_warnings (entry->run));
  add_count (self, _ ("Ranks"), gn_run_get_ranks (entry->run));
  add_count (self, _ ("Threads"), gn_run_get_threads (entry->run));
  add_count (self, _ ("Hosts"), count_hosts (entry->run));
  for (guint i = 0; i < MIN (n_facts, MAX_LINES); i++)
    add_fact (self, &facts[i]);
  add_line (self, _ ("Contents"), contents);
  add_line (self, _ ("Format"), gn_run_get_format (entry->run));
  add_line (self, _ ("Source"), file);
  if (!g_str_equal (folder, "."))
    add_line (self, _ ("Folder"), folder);
}
