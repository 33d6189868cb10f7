#include "config.h"

#include "views/gn-command-text.h"

#include <string.h>

#include "analysis/compare/gn-repeats.h"
#include "model/gn-text.h"

/* With "=", a value that starts with a dash cannot be taken for a flag. @value: (nullable) */
static void
append_flag (GString *line, const char *name, const char *value)
{
  g_string_append_printf (line, " --%s%s", name, value != NULL ? "=" : "");
  if (value != NULL)
    gn_append_shell_word (line, value);
}

/* A window lets an option that does not fit the runs fall back, where the command would fail.
 * Returns: (nullable): the value that was used in place of @item */
static const char *
find_used (const GnOption *option, const char *item, GnResult *result)
{
  const GnChoices *choices = result != NULL ? gn_result_get_choices (result, option->name) : NULL;

  if (choices == NULL || gn_choices_find (choices, item) != GN_NONE)
    return item;
  /* Lists can also hold ranges and patterns, which are not among the choices. */
  if (option->kind == GN_OPTION_LIST)
    return strpbrk (item, ",-") != NULL && g_ascii_isdigit (*item) ? item : NULL;
  if (choices->current == GN_NONE)
    return item;
  item = choices->values->pdata[choices->current];
  return *item != '\0' ? item : NULL;
}

static void
append_options (GString *line, GnOptions *options, GnResult *result)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];

      /* The command would refuse what is meant for another of its views, or is a place in other
       * runs. */
      if (result != NULL && (GN_VIEW_GET_CLASS (options)->delegate != NULL || option->is_place) &&
          !gn_result_uses_option (result, option->name))
        continue;
      for (const char *const *item = gn_options_get_list (options, option->name); *item != NULL;
           item++)
        {
          const char *used = find_used (option, *item, result);

          if (used != NULL)
            append_flag (line, option->name, option->kind == GN_OPTION_FLAG ? NULL : used);
        }
    }
}

static void
append_repeats (GString *line, GnRunSet *runs, const GnRunEntry *entry)
{
  g_autoptr (GPtrArray) others = gn_repeats_list_others (entry->run, runs);
  g_autoptr (GString) numbers = g_string_new (NULL);

  g_string_printf (numbers, "%u", entry->number);
  for (guint i = 0; i < others->len; i++)
    g_string_append_printf (numbers, ",%u", ((GnRunEntry *) others->pdata[i])->number);
  if (others->len > 0)
    append_flag (line, "repeats", numbers->str);
}

static void
append_number (GString *line, const char *name, guint number)
{
  g_string_append_printf (line, " --%s=%u", name, number);
}

/* The window orders compared runs by their dates, and a command line as it names them.
 * @result: (nullable) */
static void
append_baseline (GString *line, GnRunSet *runs, GnView *view, GnResult *result)
{
  const GnPair *pair = result != NULL ? gn_result_get_pair (result) : NULL;
  guint baseline = pair != NULL ? pair->base->number : gn_run_set_get_baseline (runs);

  for (guint i = 0; i < gn_run_set_get_n_picked (runs) && !gn_view_is_given (view, "baseline"); i++)
    if (gn_run_set_get_picked (runs, i)->number == baseline)
      append_number (line, "baseline", baseline);
}

static void
append_runs (GString *line, GnRunSet *runs)
{
  g_autoptr (GString) numbers = g_string_new (NULL);
  guint n_picked = gn_run_set_get_n_picked (runs);
  gboolean is_everything = n_picked == gn_run_set_get_n_open (runs);
  guint n_labels = 0;

  for (guint i = 0; i < n_picked; i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);

      g_string_append_printf (numbers, "%s%u", i > 0 ? "," : "", entry->number);
      append_repeats (line, runs, entry);
      is_everything &= entry->number == i;
      if (entry->is_renamed)
        n_labels = i + 1;
    }
  if (!is_everything)
    append_flag (line, "run", numbers->str);
  for (guint i = 0; i < n_labels; i++)
    append_flag (
        line, "label",
        gn_run_set_get_picked (runs, i)->is_renamed ? gn_run_set_get_picked (runs, i)->label : "");
}

char *
gn_invocation_dup_text (const GnInvocation *self)
{
  GString *line = g_string_new ("gnomon-cli ");

  g_string_append (line, GN_VIEW_GET_CLASS (self->view)->command);
  if (GN_VIEW_GET_CLASS (self->view)->flag != NULL)
    append_flag (line, GN_VIEW_GET_CLASS (self->view)->flag, NULL);
  for (guint i = 0; i < self->inputs->len; i++)
    {
      GFile *input = self->inputs->pdata[i];
      g_autofree char *path =
          g_file_is_native (input) ? g_file_get_path (input) : g_file_get_uri (input);

      gn_append_shell_word (g_string_append_c (line, ' '), path);
    }

  append_options (line, self->load_options, NULL);
  append_runs (line, self->runs);
  append_baseline (line, self->runs, self->view, self->result);
  if (gn_run_set_get_selected (self->runs) != NULL)
    append_number (line, "select", gn_run_set_get_selected (self->runs)->number);
  append_options (line, GN_OPTIONS (self->view), self->result);
  if (self->output != NULL)
    {
      append_options (line, GN_OPTIONS (self->figure), NULL);
      gn_append_shell_word (g_string_append (line, " -o "), self->output);
    }
  return g_string_free (line, FALSE);
}
