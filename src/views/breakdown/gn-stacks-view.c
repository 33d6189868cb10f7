#include "config.h"

#include "views/breakdown/gn-stacks-view.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-dominance.h"
#include "model/gn-format.h"

G_DEFINE_ABSTRACT_TYPE (GnStacksView, gn_stacks_view, GN_TYPE_VIEW)

static void
clear_result (GnStacksResult *self)
{
  g_clear_object (&self->stacks);
}

GN_DEFINE_RESULT_TYPE (GnStacksResult, gn_stacks_result, clear_result)

static gboolean
check_group (const char *text, GError **error)
{
  g_autofree char *name = gn_group_get_name (text);

  if (name == NULL)
    gn_refuse_value (
        error, _ ("“%s” is not a new name and its parts, such as Algebra=BLAS-LAPACK,Other"), text);
  return name != NULL;
}

static const GnPiece group_pieces[] = {
  { N_ ("New Name"), .after = "=" },
  { N_ ("Parts"), GN_PIECE_TICKS, .joiner = ",", .choices_of = "hide" },
  { NULL },
};

enum
{
  AVERAGE_MEAN,
  AVERAGE_MEDIAN,
};

static const GnChoice averages[] = {
  [AVERAGE_MEAN] = { "mean", N_ ("Mean") },
  [AVERAGE_MEDIAN] = { "median", N_ ("Median") },
  { NULL },
};

static const GnOption options[] = {
  {
      .name = "average",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Average"),
      .help = N_ ("Take the mean or the median of each phase’s repeats"),
      .place = GN_OPTION_IN_TOOLBAR,
      .choices = averages,
  },
  {
      .name = "hide-one-time",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Hide One-Time"),
      .help = N_ ("Leave out the phases that a program pays only once, such as its set-up"),
      .place = GN_OPTION_IN_TOOLBAR,
  },
  {
      .name = "group",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Merged Parts"),
      .help = N_ ("Merge parts under a new name"),
      .placeholder = "NEW=A,B",
      .check = check_group,
      .pieces = group_pieces,
  },
  {
      .name = "hide",
      .kind = GN_OPTION_LIST,
      .label = N_ ("Hidden Parts"),
      .help = N_ ("Leave a part out"),
      .placeholder = "PART",
      .filter = N_ ("Hidden"),
  },
};

static void
gn_stacks_view_class_init (GnStacksViewClass *klass)
{
  GN_VIEW_CLASS (klass)->result_type = GN_TYPE_STACKS_RESULT;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_stacks_view_init (GnStacksView *self)
{
}

static GnChoices *
list_parts (GnStacks *stacks)
{
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < stacks->parts->len; i++)
    gn_choices_add (choices, ((GnStackPart *) g_ptr_array_index (stacks->parts, i))->name, NULL);
  return choices;
}

static void
add_merge_chip (GnView *self, GnResult *result, const GnChoices *parts)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  g_autofree char *text = NULL;

  for (const char *const *group = gn_options_get_list (self, "group"); *group != NULL; group++)
    {
      g_autofree char *name = gn_group_get_name (*group);

      if (gn_choices_find (parts, name) != GN_NONE)
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  if (names->len == 0)
    return;
  list = gn_view_list_names (names);
  text = g_strdup_printf (_ ("%s: %s"), _ ("Merged Parts"), list);
  gn_result_add_chip (result, "group", text);
}

static gboolean
apply_average (GnView *self, GnRequest *request, GnStacks *stacks, GError **error)
{
  gboolean wants_medians = gn_options_get_choice (self, "average") == AVERAGE_MEDIAN;

  if (!stacks->has_medians)
    gn_result_hide_option (request->result, "average");
  else if (wants_medians)
    gn_stacks_use_medians (stacks);
  if (!wants_medians || stacks->has_medians || gn_request_falls_back (request))
    return TRUE;
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                       _ ("There is no median: it takes the time of each phase in each repeat, "
                          "which not every run gives"));
  return FALSE;
}

static void
apply_one_time (GnView *self, GnRequest *request, GnStacks *stacks)
{
  gboolean hides = gn_options_get_flag (self, "hide-one-time");
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = stacks->parts->pdata[i];

      if (gn_stack_part_is_one_time (part))
        g_ptr_array_add (names, part->name);
      else if (hides && part->has_one_time)
        gn_result_add_note (request->result,
                            _ ("“%s” merges one-time phases with others, and stays whole."),
                            part->name);
    }
  if (names->len == 0)
    gn_result_hide_option (request->result, "hide-one-time");
  if (hides && names->len == 0 && !gn_request_falls_back (request))
    gn_result_add_note (request->result, _ ("No part is known to be paid only once."));
  if (!hides || names->len == 0)
    return;

  for (guint i = 0; i < names->len; i++)
    gn_stacks_hide (stacks, names->pdata[i]);
  list = gn_view_list_names (names);
  gn_result_add_filter (request->result, "hide-one-time", _ ("One-time phases hidden: %s"), list);
  gn_result_abridge_filter (request->result, _ ("One-time phases hidden"));
}

static void
note_skew (GnRequest *request, GnStacks *stacks)
{
  const GnSegment *skewed =
      stacks->has_medians && !stacks->shows_medians ? gn_stacks_find_skewed (stacks) : NULL;

  if (skewed != NULL)
    {
      g_autofree char *mean = gn_format_quantity (skewed->timing.mean, "s", 0);
      g_autofree char *median = gn_format_quantity (skewed->timing.median, "s", 0);
      g_autofree char *text = g_strdup_printf (
          /* Translators: a phase, a size and two times */
          _ ("Slow repeats pull the means up: %s at %s has a mean of %s, but a median of %s."),
          skewed->part->name, gn_stacks_get_stack (stacks, skewed->stack)->entry->label, mean,
          median);

      gn_request_advise (request, text, "--average median");
    }
}

GnStacks *
gn_stacks_view_resolve (GnView *self, GnRequest *request, const char *stage, const char *class_name,
                        GError **error)
{
  GnStacks *stacks = gn_stacks_new (request->runs, stage, class_name, request->cancellable, error);
  /* In the window, both lists also hold what was chosen for other classes and runs. */
  gboolean is_strict = !gn_request_falls_back (request);
  g_autoptr (GPtrArray) unmatched = NULL;
  GnChoices *choices;

  if (stacks == NULL)
    return NULL;
  GN_STACKS_RESULT (request->result)->stacks = stacks;
  if (!apply_average (self, request, stacks, error))
    return NULL;

  unmatched = gn_stacks_group (stacks, gn_options_get_list (self, "group"), is_strict);
  if (is_strict && unmatched->len > 0)
    {
      g_autofree char *names = gn_view_list_names (unmatched);

      gn_result_add_note (request->result, _ ("--group names what no run has: %s"), names);
    }

  choices = list_parts (stacks);
  gn_result_take_choices (request->result, "hide", choices);
  add_merge_chip (self, request->result, choices);
  for (const char *const *name = gn_options_get_list (self, "hide"); *name != NULL; name++)
    if (!gn_stacks_hide (stacks, *name) && is_strict)
      {
        gn_view_refuse ("hide", *name, choices, error);
        return NULL;
      }
  apply_one_time (self, request, stacks);
  note_skew (request, stacks);
  return stacks;
}

static void
link_split (GnView *self, const char *name, GPtrArray *links)
{
  GnOptions *target =
      gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE, _ ("Split “%s”"), name);

  gn_options_unset (target, "group");
  for (const char *const *group = gn_options_get_list (self, "group"); *group != NULL; group++)
    {
      g_autofree char *other = gn_group_get_name (*group);

      if (g_strcmp0 (other, name) != 0)
        gn_options_parse (target, "group", *group, NULL);
    }
}

/* To show one of the one-time phases, the others are hidden by name. */
static void
toggle_part (GnOptions *target, GnStacks *stacks, const GnStackPart *part)
{
  if (gn_stack_part_is_one_time (part) && gn_options_get_flag (target, "hide-one-time"))
    {
      gn_options_unset (target, "hide-one-time");
      for (guint i = 0; i < stacks->parts->len; i++)
        {
          const GnStackPart *other = stacks->parts->pdata[i];

          if (gn_stack_part_is_one_time (other) &&
              !g_strv_contains (gn_options_get_list (target, "hide"), other->name))
            gn_options_toggle_item (target, "hide", other->name);
        }
    }
  gn_options_toggle_item (target, "hide", part->name);
}

void
gn_stacks_view_link_part (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnStacks *stacks = GN_STACKS_RESULT (result)->stacks;
  const GnStackPart *part =
      mark.group < stacks->parts->len ? stacks->parts->pdata[mark.group] : NULL;

  if (part != NULL)
    toggle_part (gn_links_add (links, mark.item == GN_NONE ? GN_LINK_CLICK : GN_LINK_MENU,
                               gn_options_copy (self), GN_NONE,
                               part->is_hidden ? _ ("Show “%s”") : _ ("Hide “%s”"), part->name),
                 stacks, part);
  if (part != NULL && part->kind == GN_STACK_PART_GROUP)
    link_split (self, part->name, links);
  if (*gn_options_get_list (self, "hide") != NULL || gn_options_get_flag (self, "hide-one-time"))
    g_object_set (
        gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE, _ ("Show All Parts")),
        "hide", NULL, "hide-one-time", FALSE, NULL);
}
