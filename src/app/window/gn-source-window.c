#include "config.h"

#include "app/window/gn-source-window.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-accessible.h"
#include "app/gn-dialogs.h"
#include "model/gn-text.h"

#define MAX_SIZE (8 * 1024 * 1024)
#define MAX_LEVELS_UP 4
#define CONTEXT_LINES 2000
#define LINE_MARK "line"

typedef struct
{
  char *path;
  guint line;
  GFile *profile;
} Search;

static void
search_free (gpointer data)
{
  Search *search = data;

  g_free (search->path);
  g_object_unref (search->profile);
  g_free (search);
}

/* @file: (transfer full). Returns: (transfer full) (nullable) */
static char *
read_source (GFile *file)
{
  g_autoptr (GFile) owned = file;
  g_autoptr (GFileInfo) info =
      g_file_query_info (owned, G_FILE_ATTRIBUTE_STANDARD_TYPE "," G_FILE_ATTRIBUTE_STANDARD_SIZE,
                         G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_autofree char *contents = NULL;
  gsize length;

  if (info == NULL || g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR ||
      g_file_info_get_size (info) == 0 || g_file_info_get_size (info) > MAX_SIZE ||
      !g_file_load_contents (owned, NULL, &contents, &length, NULL, NULL))
    return NULL;
  return g_utf8_make_valid (contents, length);
}

/* A profile is often read on another machine than it was made on, so any end of the path will do.
 * The whole path is tried on the profile's machine, and on this one. */
static void
search_cb (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  g_autoptr (GFile) folder = g_file_query_file_type (search->profile, G_FILE_QUERY_INFO_NONE,
                                                     NULL) == G_FILE_TYPE_DIRECTORY
                                 ? g_object_ref (search->profile)
                                 : g_file_resolve_relative_path (search->profile, "..");
  char *text = read_source (g_file_resolve_relative_path (folder, search->path));

  if (text == NULL)
    text = read_source (g_file_new_for_path (search->path));
  for (guint level = 0; text == NULL && folder != NULL && level <= MAX_LEVELS_UP; level++)
    {
      g_autoptr (GFile) here = folder;

      for (const char *tail = search->path; text == NULL && tail != NULL && *tail != '\0';
           tail = strchr (tail + 1, '/'))
        text = read_source (g_file_resolve_relative_path (here, tail + strspn (tail, "/")));
      folder = g_file_get_parent (here);
    }
  g_task_return_pointer (task, text, g_free);
}

static void
fill (GtkTextView *view, const char *text, guint line)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (view);
  GtkTextTag *dim = gtk_text_buffer_create_tag (buffer, NULL, "foreground", "gray", NULL);
  GtkTextTag *lit =
      gtk_text_buffer_create_tag (buffer, NULL, "paragraph-background", "rgba(246,211,45,0.35)",
                                  "weight", PANGO_WEIGHT_BOLD, NULL);
  GtkTextIter end;

  gtk_text_buffer_get_end_iter (buffer, &end);
  for (guint number = 1; *text != '\0' && number <= line + CONTEXT_LINES; number++)
    {
      gsize length = strcspn (text, "\n");
      g_autofree char *margin = g_strdup_printf ("%5u  ", number);

      length += text[length] == '\n';
      if (number == line)
        gtk_text_buffer_create_mark (buffer, LINE_MARK, &end, TRUE);
      if (number + CONTEXT_LINES >= line)
        {
          gtk_text_buffer_insert_with_tags (buffer, &end, margin, -1, dim,
                                            number == line ? lit : NULL, NULL);
          gtk_text_buffer_insert_with_tags (buffer, &end, text, length, number == line ? lit : NULL,
                                            NULL);
        }
      text += length;
    }
}

/* An idle of this priority runs only when the view has laid out all its text. */
static gboolean
scroll_to_line_cb (gpointer view)
{
  GtkTextMark *mark = gtk_text_buffer_get_mark (gtk_text_view_get_buffer (view), LINE_MARK);

  if (mark != NULL && gtk_widget_get_mapped (view))
    gtk_text_view_scroll_to_mark (view, mark, 0, TRUE, 0, 0.3);
  return G_SOURCE_REMOVE;
}

static void
close_on_escape (GtkWidget *window)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0),
                                                        gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (window, keys);
}

static void
found_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  const Search *search = g_task_get_task_data (G_TASK (result));
  g_autofree char *text = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autofree char *name = gn_text_printable (search->path);
  g_autofree char *title =
      search->line > 0 ? g_strdup_printf ("%s:%u", name, search->line) : g_strdup (name);
  GtkWidget *parent = GTK_WIDGET (source), *box, *view, *window;

  if (!gtk_widget_get_mapped (parent))
    return;
  if (text == NULL)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("%s was not found, nor near the profile"), name);

      gn_show_toast (parent, message);
      return;
    }

  view = g_object_new (GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE, "monospace",
                       TRUE, "top-margin", 6, NULL);
  gn_widget_set_accessible_name (view, title);
  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (box), adw_header_bar_new ());
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE, NULL));
  window = g_object_new (ADW_TYPE_WINDOW, "title", title, "content", box, "transient-for",
                         gtk_widget_get_root (parent), "destroy-with-parent", TRUE, "default-width",
                         860, "default-height", 620, NULL);
  close_on_escape (window);
  fill (GTK_TEXT_VIEW (view), text, search->line);
  gtk_window_present (GTK_WINDOW (window));
  g_idle_add_full (G_PRIORITY_LOW, scroll_to_line_cb, g_object_ref (view), g_object_unref);
}

void
gn_source_window_open (GtkWidget *parent, const char *path, guint line, const char *profile)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, found_cb, NULL);
  Search search = { g_strdup (path), line, g_file_new_for_commandline_arg (profile) };

  g_task_set_task_data (task, g_memdup2 (&search, sizeof search), search_free);
  g_task_run_in_thread (task, search_cb);
}
