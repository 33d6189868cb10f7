#include "config.h"

#include "views/tree/gn-explore-view.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/tree/gn-derive.h"
#include "analysis/tree/gn-pattern.h"
#include "analysis/tree/gn-reshape.h"
#include "model/tree/gn-tree-variant.h"
#include "views/timeline/gn-derived-runs.h"

G_DEFINE_ABSTRACT_TYPE (GnExploreView, gn_explore_view, GN_TYPE_SELECT_VIEW)

static const GnPiece hide_pieces[] = {
  { N_ ("Routines"), GN_PIECE_ROUTINES, .example = "MPI_*" },
  { NULL },
};

static const GnPiece merge_pieces[] = {
  { N_ ("New Name"), .after = "=" },
  { N_ ("Routines"), GN_PIECE_ROUTINES, .example = "MPI_*" },
  { NULL },
};

static const GnPiece derive_pieces[] = {
  { N_ ("Name"), .after = "=", .example = "ipc" },
  { N_ ("Formula"), .example = "PAPI_TOT_INS / PAPI_TOT_CYC", .choices_of = "metric" },
  { NULL },
};

static const GnOption options[] = {
  { "hide-routine", GN_OPTION_LIST, N_ ("Hidden Routines"),
    N_ ("Count these routines as part of their callers: a name, MPI_*, /regex/ or a > b"),
    "PATTERN", .check = gn_pattern_check, .filter = N_ ("Hidden, and counted in their callers"),
    .pieces = hide_pieces },
  { "merge-routines", GN_OPTION_LIST, N_ ("Merged Routines"),
    N_ ("Show these routines under one new name, as in MPI=MPI_*"), "NEW=PATTERN",
    .check = gn_reshape_check_merge, .filter = N_ ("Merged"), .pieces = merge_pieces },
  { "fold-recursion", GN_OPTION_FLAG, N_ ("Fold Recursion"),
    N_ ("Count a recursive call as the routine’s outermost one") },
  { "derive", GN_OPTION_LIST, N_ ("Derived Metrics"),
    N_ ("Add a metric computed from others, as in ipc=PAPI_TOT_INS/PAPI_TOT_CYC"), "NAME=FORMULA",
    .check = gn_derive_check, .pieces = derive_pieces },
  { "demangle", GN_OPTION_FLAG, N_ ("Demangle"), N_ ("Demangle C++ names in CSV and JSON too"),
    .place = GN_OPTION_NO_CONTROL },
};

static void
gn_explore_view_class_init (GnExploreViewClass *klass)
{
  GN_VIEW_CLASS (klass)->one_run = TRUE;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  gn_view_class_follow_timeline (GN_VIEW_CLASS (klass), TRUE);
}

static void
gn_explore_view_init (GnExploreView *self)
{
}

static GnPart *
reshape_tree (GnPart *tree, gconstpointer reshape, GCancellable *cancellable, GError **error)
{
  return GN_PART (gn_reshape (GN_CALL_TREE (tree), reshape, cancellable, error));
}

/* The last reshaped form of a tree is kept with it: choosing another rank must not reshape again,
 * and the window knows a tree, and what is expanded in it, by its address. */
static GnCallTree *
dup_reshaped (GnCallTree *tree, const GnReshape *reshape, GCancellable *cancellable, GError **error)
{
  g_autofree char *hidden = g_strjoinv ("\n", (char **) reshape->hide);
  g_autofree char *merged = g_strjoinv ("\n", (char **) reshape->merge);
  g_autofree char *key =
      g_strdup_printf ("%d\n\n%s\n\n%s", reshape->fold_recursion, hidden, merged);

  if (!reshape->fold_recursion && *hidden == '\0' && *merged == '\0')
    return g_object_ref (tree);
  return GN_CALL_TREE (
      gn_part_dup_cached (GN_PART (tree), reshape_tree, key, reshape, cancellable, error));
}

static gboolean
add_derived (GnView *self, GnRequest *request, GnCallTree **tree, GError **error)
{
  for (const char *const *item = gn_options_get_list (self, "derive"); *item != NULL; item++)
    {
      g_autoptr (GError) cause = NULL;
      g_autoptr (GnCallTree) derived = gn_derive (*tree, *item, &cause);

      if (derived != NULL)
        {
          g_set_object (tree, derived);
        }
      else if (gn_request_falls_back (request))
        {
          gn_result_add_note (request->result, "%s: %s.", *item, cause->message);
        }
      else
        {
          g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION, "--derive %s: %s", *item,
                       cause->message);
          return FALSE;
        }
    }
  return TRUE;
}

GnCallTree *
gn_explore_view_resolve (GnView *self, GnRequest *request, GnSelection *selection, GError **error)
{
  GnReshape reshape = { gn_options_get_list (self, "hide-routine"),
                        gn_options_get_list (self, "merge-routines"),
                        gn_options_get_flag (self, "fold-recursion") };
  g_autoptr (GnCallTree) tree = dup_reshaped (gn_run_get_tree_or_breakdown (request->entry->run),
                                              &reshape, request->cancellable, error);

  if (tree == NULL || !add_derived (self, request, &tree, error) ||
      !gn_select_view_resolve (self, request, tree, selection, error))
    return NULL;
  /* Merging adds totals up. */
  if (*reshape.merge != NULL &&
      !gn_metric_check_nested (gn_call_tree_get_metric (tree, selection->metric), error))
    return NULL;
  return gn_options_get_flag (self, "demangle") ? gn_call_tree_new_demangled (tree)
                                                : g_steal_pointer (&tree);
}
