#include "config.h"

#include "views/gn-view.h"

#include <glib/gi18n.h>

typedef struct
{
  GPtrArray *peers;
} GnViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GnView, gn_view, GN_TYPE_OPTIONS)

/* clang-format off */
G_DEFINE_QUARK (gn-view-error, gn_view_error)
/* clang-format on */

char *
gn_request_dup_advice (const GnRequest *request, const char *text, const char *flags)
{
  if (flags == NULL || gn_request_falls_back (request))
    return g_strdup (text);
  /* Translators: a sentence of advice, and a command-line flag */
  return g_strdup_printf (_ ("%s Use %s."), text, flags);
}

void
gn_request_advise (const GnRequest *request, const char *text, const char *flags)
{
  g_autofree char *advice = gn_request_dup_advice (request, text, flags);

  gn_result_add_note (request->result, "%s", advice);
}

gboolean
gn_request_refuse (const GnRequest *request, const char *cause, GError **error)
{
  if (gn_request_falls_back (request))
    gn_result_add_note (request->result, "%s", cause);
  else
    g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION, cause);
  return gn_request_falls_back (request);
}

void
gn_request_set_pair (const GnRequest *request, const GnPair *pair)
{
  /* Among more runs, another baseline would be compared with the last, which is no swap. */
  g_autofree char *flag =
      pair->n_candidates > 2
          ? g_strdup_printf ("--run %u,%u", pair->other->number, pair->base->number)
          : g_strdup_printf ("--baseline %u", pair->other->number);
  g_autofree char *warning = NULL;

  gn_result_set_pair (request->result, request->runs, pair);
  if (pair->reason == GN_BASE_UNKNOWN)
    warning = g_strdup_printf (
        _ ("Dates do not settle the order of all the runs, so “%s” is the base only because "
           "it is listed first. If that is wrong, swap them."),
        pair->base->label);
  else if (gn_run_compare_dates (pair->base->run, pair->other->run) > 0)
    warning = g_strdup_printf (_ ("The base, “%s”, was recorded after the other run. If that is "
                                  "not meant, swap them."),
                               pair->base->label);
  if (warning != NULL)
    gn_request_advise (request, warning, flag);
}

GPtrArray *
gn_view_get_peers (GnView *self)
{
  return ((GnViewPrivate *) gn_view_get_instance_private (self))->peers;
}

static void
gn_view_finalize (GObject *object)
{
  g_ptr_array_unref (gn_view_get_peers (GN_VIEW (object)));

  G_OBJECT_CLASS (gn_view_parent_class)->finalize (object);
}

static guint
gn_view_real_rate (GnRun *run)
{
  return 1;
}

static void
gn_view_class_init (GnViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_view_finalize;
  klass->result_type = GN_TYPE_RESULT;
  klass->rate = gn_view_real_rate;
}

static void
gn_view_init (GnView *self)
{
  GnViewPrivate *priv = gn_view_get_instance_private (self);

  priv->peers = g_ptr_array_new_with_free_func (g_object_unref);
}

const char *
gn_view_get_id (GnView *self)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);

  return klass->flag != NULL ? klass->flag : klass->command;
}

void
gn_view_set_peers (GnView *self, GPtrArray *peers)
{
  g_ptr_array_set_size (gn_view_get_peers (self), 0);
  /* Leaving out those that have peers themselves avoids a cycle. */
  for (guint i = 0; i < peers->len; i++)
    if (!GN_VIEW_GET_CLASS (peers->pdata[i])->uses_peers)
      g_ptr_array_add (gn_view_get_peers (self), g_object_ref (peers->pdata[i]));
}

GnView *
gn_view_copy (GnView *self)
{
  GnView *copy = gn_options_copy (self);

  for (guint i = 0; i < gn_view_get_peers (self)->len; i++)
    g_ptr_array_add (gn_view_get_peers (copy),
                     gn_options_copy (gn_view_get_peers (self)->pdata[i]));
  return copy;
}

GnView *
gn_view_find (GPtrArray *views, const char *id)
{
  for (guint i = 0; i < views->len; i++)
    if (g_strcmp0 (gn_view_get_id (views->pdata[i]), id) == 0)
      return views->pdata[i];
  return NULL;
}

gboolean
gn_view_is_given (GnView *self, const char *option)
{
  return gn_options_find (GN_OPTIONS (self), option) != NULL &&
         gn_options_is_set (GN_OPTIONS (self), option);
}

gboolean
gn_view_shows_one_run (GnView *self)
{
  return GN_VIEW_GET_CLASS (self)->one_run && !gn_view_is_given (self, "all-runs");
}

gboolean
gn_view_supports (GnView *self, GnRun *run)
{
  return GN_VIEW_GET_CLASS (self)->rate (run) > 0;
}

GPtrArray *
gn_view_list_supported (GnView *self, GnRunSet *runs)
{
  GPtrArray *entries = g_ptr_array_new ();

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (gn_view_supports (self, gn_run_set_get_picked (runs, i)->run))
      g_ptr_array_add (entries, (gpointer) gn_run_set_get_picked (runs, i));
  return entries;
}

gboolean
gn_view_has_enough_runs (GnView *self, GnRunSet *runs)
{
  g_autoptr (GPtrArray) entries = gn_view_list_supported (self, runs);
  GnViewClass *klass = GN_VIEW_GET_CLASS (self);

  return entries->len >= MAX (klass->min_runs, 1) &&
         (klass->suits == NULL || klass->suits (entries));
}

gboolean
gn_view_find_pair (GnView *self, GnRunSet *runs, guint preferred, GnPair *pair)
{
  g_autoptr (GPtrArray) entries = gn_view_list_supported (self, runs);
  GnBaseReason reason = gn_order_for_comparison (entries, runs);

  if (entries->len < 2)
    return FALSE;

  *pair = (GnPair){ entries->pdata[0], entries->pdata[entries->len - 1], reason, entries->len };
  for (guint i = 1; i < entries->len; i++)
    if (((const GnRunEntry *) entries->pdata[i])->number == preferred)
      pair->other = entries->pdata[i];
  return TRUE;
}

const GnRunEntry *
gn_view_find_default_run (GnView *self, GnRunSet *runs)
{
  const GnRunEntry *best = NULL;
  guint64 best_score = 0;

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);
      guint64 score = GN_VIEW_GET_CLASS (self)->rate (entry->run);

      if (score > 0 && gn_run_is_complete (entry->run))
        score += G_MAXUINT;
      if (score > best_score)
        {
          best = entry;
          best_score = score;
        }
    }
  return best;
}

GPtrArray *
gn_view_list_links (GnView *self, GnResult *result, GnMark mark)
{
  GPtrArray *links = gn_links_new ();

  if (GN_VIEW_GET_CLASS (self)->link != NULL)
    GN_VIEW_GET_CLASS (self)->link (self, result, mark, links);
  return links;
}
