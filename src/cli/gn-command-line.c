#include "config.h"

#include "cli/gn-command-line.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/gn-saving.h"
#include "views/gn-export.h"

/* A flag, and the object that it sets. */
typedef struct
{
  GnOptions *owner;
  const GnOption *option;
} Flag;

GnCommandLine *
gn_command_line_new_for_options (const GnCommandInfo *info, GnOptions *own)
{
  GnCommandLine *self = g_new0 (GnCommandLine, 1);

  self->info = *info;
  self->own = g_object_ref (own);
  self->load = gn_load_options_new ();
  self->style = gn_table_style_new ();
  return self;
}

GnCommandLine *
gn_command_line_new (GnView *view)
{
  const GnViewClass *klass = GN_VIEW_GET_CLASS (view);
  GnCommandLine *self = gn_command_line_new_for_options (
      &(GnCommandInfo){ klass->command, klass->summary, klass->examples }, GN_OPTIONS (view));

  self->view = view;
  self->common = gn_common_options_new ();
  if (!klass->table_only)
    {
      self->figure = gn_figure_new ();
      self->saving = gn_saving_options_new ();
    }
  return self;
}

void
gn_command_line_free (GnCommandLine *self)
{
  g_object_unref (self->own);
  g_clear_object (&self->common);
  g_clear_object (&self->saving);
  g_object_unref (self->load);
  g_object_unref (self->style);
  g_clear_object (&self->figure);
  g_strfreev (self->paths);
  g_free (self);
}

static GArray *
list_flags (GnCommandLine *self)
{
  gpointer owners[] = {
    self->own, self->common, self->load, self->style, self->figure, self->saving
  };
  GArray *flags = g_array_new (FALSE, FALSE, sizeof (Flag));

  for (gsize i = 0; i < G_N_ELEMENTS (owners); i++)
    {
      g_autoptr (GPtrArray) options =
          owners[i] != NULL ? gn_options_list (owners[i]) : g_ptr_array_new ();

      for (guint j = 0; j < options->len; j++)
        {
          const GnOption *option = g_ptr_array_index (options, j);

          /* A view may have its own form of a common option. */
          if (i == 0 || gn_options_find (self->own, option->name) == NULL)
            g_array_append_vals (flags, &(Flag){ owners[i], option }, 1);
        }
    }
  return flags;
}

/* @name: "--metric" or "-m" */
static gboolean
is_spelt (const GnOption *option, const char *name)
{
  if (g_str_has_prefix (name, "--"))
    return strcmp (name + 2, option->name) == 0 || g_strcmp0 (name + 2, option->alias) == 0;
  return name[0] == '-' && name[1] != '\0' && name[1] == option->short_name && name[2] == '\0';
}

static gboolean
set_flag (const char *name, const char *value, gpointer data, GError **error)
{
  GArray *flags = data;

  for (guint i = 0; i < flags->len; i++)
    {
      const Flag *flag = &g_array_index (flags, Flag, i);

      if (!is_spelt (flag->option, name))
        continue;
      if (gn_options_parse (flag->owner, flag->option->name, value != NULL ? value : "true", error))
        return TRUE;
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }
  g_return_val_if_reached (FALSE);
}

static GOptionGroup *
make_group (GnCommandLine *self)
{
  GArray *flags = list_flags (self);
  GOptionGroup *group = g_option_group_new ("", "", "", flags, (GDestroyNotify) g_array_unref);
  g_autofree GOptionEntry *entries = g_new0 (GOptionEntry, 2 * flags->len + 2);
  guint n_entries = flags->len;

  for (guint i = 0; i < flags->len; i++)
    {
      const GnOption *option = g_array_index (flags, Flag, i).option;

      /* As file names, values arrive unconverted, so UTF-8 gets through in the C locale too. */
      entries[i] = (GOptionEntry){
        option->name,
        option->short_name,
        option->kind == GN_OPTION_FLAG ? G_OPTION_FLAG_NO_ARG : G_OPTION_FLAG_FILENAME,
        G_OPTION_ARG_CALLBACK,
        set_flag,
      };
      if (option->alias == NULL)
        continue;
      entries[n_entries] = entries[i];
      entries[n_entries].long_name = option->alias;
      entries[n_entries++].short_name = '\0';
    }
  entries[n_entries] =
      (GOptionEntry){ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->paths };
  g_option_group_add_entries (group, entries);
  return group;
}

/* Those given with --path come first. */
static void
gather_paths (GnCommandLine *self)
{
  const char *const *flagged = gn_options_get_list (self->common, "path");
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_auto (GStrv) plain = g_steal_pointer (&self->paths);

  for (guint i = 0; flagged[i] != NULL; i++)
    g_ptr_array_add (all, (char *) flagged[i]);
  for (guint i = 0; plain != NULL && plain[i] != NULL; i++)
    g_ptr_array_add (all, plain[i]);
  g_ptr_array_add (all, NULL);
  if (all->len > 1)
    self->paths = g_strdupv ((char **) all->pdata);
}

static gboolean
takes_list (GnView *view, const char *name)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (view));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = g_ptr_array_index (options, i);

      if (option->kind == GN_OPTION_LIST && is_spelt (option, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_id (const char *word)
{
  return word != NULL && g_ascii_isdigit (*word) && word[strspn (word, "0123456789.")] == '\0';
}

/* rocprof-compute's users write “-b 2 17” for “-b 2,17”. A number that names a file stays a path.
 * Returns: (transfer full) */
static char **
join_spaced_ids (GnView *view, char **argv)
{
  GPtrArray *joined = g_ptr_array_new ();

  for (guint i = 0; argv[i] != NULL; i++)
    {
      gboolean is_list = i > 0 && is_id (argv[i]) && takes_list (view, argv[i - 1]);
      GString *word = g_string_new (argv[i]);

      while (is_list && is_id (argv[i + 1]) && !g_file_test (argv[i + 1], G_FILE_TEST_EXISTS))
        g_string_append_printf (word, ",%s", argv[++i]);
      g_ptr_array_add (joined, g_string_free (word, FALSE));
    }
  g_ptr_array_add (joined, NULL);
  return (char **) g_ptr_array_free (joined, FALSE);
}

gboolean
gn_command_line_parse (GnCommandLine *self, char **argv, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) arguments =
      self->view != NULL ? join_spaced_ids (self->view, argv) : g_strdupv (argv);

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_main_group (context, make_group (self));
  if (!g_option_context_parse_strv (context, &arguments, error))
    return FALSE;

  if (self->common != NULL)
    {
      gather_paths (self);
      self->is_ordered =
          gn_options_is_set (GN_OPTIONS (self->common), "run") ||
          gn_options_is_set (GN_OPTIONS (self->common), "sort") ||
          g_strv_length ((char **) gn_options_get_list (self->common, "repeats")) > 1;
    }
  if (self->paths != NULL || gn_command_line_asks_for (self, "help") ||
      gn_command_line_asks_for (self, "version"))
    return TRUE;
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       _ ("Name a file or a folder to read"));
  return FALSE;
}

gboolean
gn_command_line_asks_for (GnCommandLine *self, const char *name)
{
  return gn_options_get_flag (self->common != NULL ? GN_OPTIONS (self->common) : self->own, name);
}

gboolean
gn_command_line_writes_data (GnCommandLine *self)
{
  g_autoptr (GPtrArray) options = gn_options_list (self->own);
  gboolean prints_data = !gn_table_format_is_for_people (gn_table_style_get_format (self->style));

  if (self->view == NULL)
    return prints_data && !gn_options_is_set (self->own, "output");
  for (guint i = 0; i < options->len; i++)
    if (((const GnOption *) options->pdata[i])->is_for_programs &&
        gn_view_is_given (self->view, ((const GnOption *) options->pdata[i])->name))
      return TRUE;
  for (const char *const *path = gn_options_get_list (self->common, "output"); *path != NULL;
       path++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (*path);

      if (gn_export_is_data (file, NULL))
        return TRUE;
    }
  return prints_data;
}
