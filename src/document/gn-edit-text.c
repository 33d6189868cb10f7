/* Words for an edit, found by comparing the document before and after it. */

#include "config.h"

#include <glib/gi18n.h>

#include "document/gn-document-changes.h"
#include "document/gn-document-figures.h"
#include "document/gn-document-private.h"
#include "model/gn-text.h"

#define MAX_NAME_CHARS 32

static char *
name_run (GnDocument *document, GnRunId id)
{
  return gn_text_shorten (gn_document_find_entry (document, id)->label, MAX_NAME_CHARS);
}

static char *
describe_grouping (GnDocument *before, GnDocument *after)
{
  guint n_groups = 0, n_runs = 0;

  for (guint i = 0; i < after->listed->len; i++)
    {
      const GnRunState *new = after->listed->pdata[i];
      guint position = gn_document_get_position (before, new->id);

      if (position != GN_NONE &&
          new->repeats->len > ((GnRunState *) before->listed->pdata[position])->repeats->len)
        {
          n_groups++;
          n_runs += new->repeats->len + 1;
        }
    }
  if (n_groups > 1)
    return g_strdup_printf (ngettext ("Grouped %u runs into %u set of repeats",
                                      "Grouped %u runs into %u sets of repeats", n_groups),
                            n_runs, n_groups);
  return g_strdup_printf (
      ngettext ("Grouped %u run as repeats", "Grouped %u runs as repeats", n_runs), n_runs);
}

/* Returns: (transfer full) (nullable): NULL if nothing but its tick or its position has changed */
static char *
describe_run (GnDocument *before, GnDocument *after, const GnRunState *old)
{
  guint position = gn_document_get_position (after, old->id);
  const GnRunState *new = position != GN_NONE ? after->listed->pdata[position] : NULL;
  g_autofree char *name = name_run (before, old->id);
  g_autofree char *new_name = new != NULL ? name_run (after, old->id) : NULL;

  if (new == NULL)
    return after->removed->len > before->removed->len ? g_strdup_printf (_ ("Removed “%s”"), name)
                                                      : NULL;
  if (new->repeats->len > old->repeats->len)
    return describe_grouping (before, after);
  if (new->repeats->len < old->repeats->len)
    return g_strdup_printf (_ ("Ungrouped “%s”"), name);
  if (g_strcmp0 (old->name, new->name) != 0)
    return g_strdup_printf (_ ("Renamed “%s” to “%s”"), name, new_name);
  return NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
describe_ticks (GnDocument *before, GnDocument *after)
{
  const GnRunState *changed = NULL;
  g_autofree char *name = NULL;
  guint n_changed = 0;

  for (guint i = 0; i < after->listed->len; i++)
    {
      const GnRunState *state = after->listed->pdata[i];

      if (state->is_ticked != gn_document_is_ticked (before, state->id))
        {
          changed = state;
          n_changed++;
        }
    }
  if (changed == NULL)
    return NULL;
  if (n_changed > 1)
    return g_strdup_printf (
        ngettext ("Changed the tick of %u run", "Changed the ticks of %u runs", n_changed),
        n_changed);
  name = name_run (after, changed->id);
  return g_strdup_printf (changed->is_ticked ? _ ("Ticked “%s”") : _ ("Unticked “%s”"), name);
}

static guint
count_kept (GnDocument *document)
{
  return document->sources.runs->len - document->removed->len;
}

static char *
describe_runs (GnDocument *before, GnDocument *after)
{
  g_autofree char *name = NULL;
  char *text = NULL;

  if (count_kept (after) > count_kept (before))
    {
      guint n_added = count_kept (after) - count_kept (before);

      return g_strdup_printf (ngettext ("Added %u run", "Added %u runs", n_added), n_added);
    }
  if (!gn_document_same_inputs (before, after))
    return g_strdup (_ ("Changed the reading options"));
  for (guint i = 0; text == NULL && i < before->listed->len; i++)
    text = describe_run (before, after, before->listed->pdata[i]);
  if (text != NULL || (text = describe_ticks (before, after)) != NULL)
    return text;
  if (after->baseline == before->baseline)
    return g_strdup (_ ("Reordered the runs"));
  if (after->baseline == GN_NO_RUN)
    return g_strdup (_ ("Cleared the baseline"));
  name = name_run (after, after->baseline);
  return g_strdup_printf (_ ("Marked “%s” as the baseline"), name);
}

/* Returns: (transfer full) (nullable): the one item of the list @name that only @more has */
static char *
name_extra_item (GnOptions *more, GnOptions *fewer, const char *name)
{
  const char *const *items = gn_options_get_list (more, name);
  const char *const *others = gn_options_get_list (fewer, name);

  if (g_strv_length ((char **) items) != g_strv_length ((char **) others) + 1)
    return NULL;
  for (; *items != NULL; items++)
    if (!g_strv_contains (others, *items))
      {
        g_autofree char *item = gn_option_describe_item (gn_options_find (more, name), *items);

        return gn_text_shorten (item, MAX_NAME_CHARS);
      }
  return NULL;
}

static char *
describe_list (const GnOptionChange *change)
{
  const GnOption *option = change->option;
  g_autofree char *added = name_extra_item (change->after, change->before, option->name);
  g_autofree char *taken = name_extra_item (change->before, change->after, option->name);

  /* An empty key shows everything. */
  if (option->place == GN_OPTION_IN_SIDEBAR && !gn_options_is_set (change->after, option->name))
    return g_strdup_printf (_ ("Reset “%s”"), _ (option->label));
  if (added != NULL && option->filter != NULL)
    return g_strdup_printf (_ ("%s: %s"), _ (option->filter), added);
  if (added != NULL)
    /* Translators: an item of a list, and the label of that list */
    return g_strdup_printf (_ ("Added “%s” to “%s”"), added, _ (option->label));
  if (taken != NULL)
    /* Translators: an item of a list, and the label of that list */
    return g_strdup_printf (_ ("Took “%s” out of “%s”"), taken, _ (option->label));
  return g_strdup_printf (_ ("Changed “%s”"), _ (option->label));
}

static char *
describe_option (const GnOptionChange *change)
{
  const GnOption *option = change->option;
  const char *value = gn_options_get_text (change->after, option->name);
  g_autofree char *shown = NULL;

  if (option->kind == GN_OPTION_LIST)
    return describe_list (change);
  if (option->kind == GN_OPTION_FLAG)
    return g_strdup_printf (value != NULL ? _ ("Turned on “%s”") : _ ("Turned off “%s”"),
                            _ (option->label));
  if (option->kind == GN_OPTION_CHOICE)
    value = _ (option->choices[gn_options_get_choice (change->after, option->name)].label);
  if (value == NULL)
    return g_strdup_printf (_ ("Reset “%s”"), _ (option->label));
  /* Its value is a run's number, which people do not see. */
  if (g_str_equal (option->name, "baseline"))
    return g_strdup_printf (_ ("Changed “%s”"), _ (option->label));
  shown = gn_text_shorten (value, MAX_NAME_CHARS);
  /* Translators: the label of an option, and its value */
  return g_strdup_printf (_ ("Set “%s” to “%s”"), _ (option->label), shown);
}

/* Returns: (nullable): the first saved figure of @document whose name @other does not have */
static GnSavedFigure *
find_extra_figure (GnDocument *document, GnDocument *other)
{
  for (guint i = 0; i < document->saved_figures->len; i++)
    {
      GnSavedFigure *figure = document->saved_figures->pdata[i];
      GnSavedFigure *twin = gn_document_find_figure (other, figure->name);

      if (twin == NULL || !g_str_equal (twin->name, figure->name))
        return figure;
    }
  return NULL;
}

static char *
describe_figures (GnDocument *before, GnDocument *after)
{
  GnSavedFigure *old = find_extra_figure (before, after), *new = find_extra_figure (after, before);
  g_autofree char *old_name = old != NULL ? gn_text_shorten (old->name, MAX_NAME_CHARS) : NULL;
  g_autofree char *name = new != NULL ? gn_text_shorten (new->name, MAX_NAME_CHARS) : NULL;

  if (old != NULL && new != NULL)
    return g_strdup_printf (_ ("Renamed “%s” to “%s”"), old_name, name);
  if (old != NULL)
    return g_strdup_printf (_ ("Deleted the figure “%s”"), old_name);
  if (new != NULL)
    return g_strdup_printf (_ ("Saved the figure “%s”"), name);

  for (guint i = 0; name == NULL && i < after->saved_figures->len; i++)
    if (after->saved_figures->pdata[i] != before->saved_figures->pdata[i])
      name =
          gn_text_shorten (GN_SAVED_FIGURE (after->saved_figures->pdata[i])->name, MAX_NAME_CHARS);
  return g_strdup_printf (_ ("Updated the figure “%s”"), name);
}

char *
gn_document_describe_edit (GnDocument *before, GnDocument *after)
{
  g_autoptr (GArray) changes = gn_document_list_changes (before, after, FALSE);
  const GnOptionChange *first = (GnOptionChange *) (gpointer) changes->data;

  if (!gn_document_same_figures (before, after))
    return describe_figures (before, after);
  if (changes->len == 0 || !gn_document_same_runs (before, after))
    return describe_runs (before, after);

  /* Several views may share one option. */
  for (guint i = 1; i < changes->len; i++)
    if (!g_str_equal (first[i].option->name, first->option->name))
      return g_strdup (_ ("Changed several options"));
  return describe_option (first);
}
