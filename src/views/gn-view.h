/* A question about runs. Its options are its properties, which both front ends set, so the window
 * and the command line cannot disagree.
 */

#pragma once

#include <gio/gio.h>

#include "views/gn-finding.h"
#include "views/gn-link.h"
#include "views/gn-result.h"

#define GN_VIEW_ERROR (gn_view_error_quark ())
GQuark gn_view_error_quark (void);

typedef enum
{
  GN_VIEW_ERROR_NO_DATA,    /* the runs do not hold what the view needs */
  GN_VIEW_ERROR_BAD_OPTION, /* an option names something that the runs lack */
} GnViewError;

typedef enum
{
  GN_COMPUTE_DEFAULT = 0,
  /* An option that no longer fits the runs falls back on its default: in the window, the metric
   * of one run must not be an error for the next. */
  GN_COMPUTE_FALL_BACK = 1 << 0,
} GnComputeFlags;

/* What a view's compute() is given. */
typedef struct
{
  GnRunSet *runs;
  const GnRunEntry *entry; /* the run, for a view of one run */
  GnComputeFlags flags;
  GCancellable *cancellable;
  GnResult *result;
} GnRequest;

static inline gboolean
gn_request_falls_back (const GnRequest *request)
{
  return (request->flags & GN_COMPUTE_FALL_BACK) != 0;
}

/* Returns: (transfer full): @text, and on the command line the @flags (nullable) that do what it
 * advises. The window has controls for that. */
char *gn_request_dup_advice (const GnRequest *request, const char *text, const char *flags);
/* Adds that as a note. */
void gn_request_advise (const GnRequest *request, const char *text, const char *flags);

/* For an option that does not fit: @cause is an error, or a note if the request falls back.
 * Returns: whether to go on without that option */
gboolean gn_request_refuse (const GnRequest *request, const char *cause, GError **error);
/* Gives the result its pair, with a note if the base may be the wrong one. */
void gn_request_set_pair (const GnRequest *request, const GnPair *pair);

#define GN_TYPE_VIEW (gn_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnView, gn_view, GN, VIEW, GnOptions)

/* Defines a final view but for its class_init(). It needs no fields: its options are its state. */
#define GN_DEFINE_VIEW_TYPE(TypeName, type_name, Parent, PARENT_TYPE)                              \
  struct _##TypeName                                                                               \
  {                                                                                                \
    Parent parent_instance;                                                                        \
  };                                                                                               \
  G_DEFINE_TYPE (TypeName, type_name, PARENT_TYPE)                                                 \
  static void type_name##_init (TypeName *self) /* NOLINT(bugprone-macro-parentheses) */ {}

struct _GnViewClass
{
  GnOptionsClass parent_class;

  const char *command;
  const char *flag;           /* optional: tells it from the plain view of the same command */
  GType result_type;          /* optional: its subclass of GnResult */
  const char *summary;        /* N_(): one line */
  const char *examples;       /* command lines, for --help */
  const char *needs;          /* N_(): the message when no run is supported */
  const char *toolbar_option; /* optional: an inherited one that its page keeps in sight */
  gboolean one_run;           /* several picked runs give one table with a run column */
  gboolean two_runs;          /* compares a baseline with one other run */
  gboolean judges;            /* passes or fails, so it must not overlook an unfinished run */
  gboolean uses_peers;        /* it asks other views */
  gboolean has_selected;      /* is about the picked runs, and one selected run besides */
  gboolean table_only;        /* never has a chart */
  gboolean has_long_table;    /* a row for each point of its chart, so its page starts without it */
  gboolean lists_warnings;    /* its table holds the runs' warnings */
  guint min_runs; /* the supported runs that must be open for its page to appear, if over 1 */

  /* 0 if @run has nothing for this view; higher where it has more (routines, not a breakdown).
   * By default every run is supported. */
  guint (*rate) (GnRun *run);
  /* Optional: the runs that it is to be about, with the same numbers as those of @request.
   * Returns: (transfer full) (nullable) */
  GnRunSet *(*derive_runs) (GnView *self, GnRequest *request, GError **error);
  gboolean (*compute) (GnView *self, GnRequest *request, GError **error);
  /* In place of that, for a command with several views: the type of the one that answers @request,
   * with this one's options. Returns: G_TYPE_INVALID on failure */
  GType (*delegate) (GnView *self, const GnRequest *request, GError **error);
  /* Optional, for a view of one run: draws several in the result, which has their joined tables.
   * @parts (element-type GnResult) answer for @entries (element-type GnRunEntry). */
  void (*join) (GnView *self, GnRequest *request, GPtrArray *entries, GPtrArray *parts);
  /* Optional: a sentence on how @run, which is not supported, could have been.
   * Returns: (transfer full) (nullable) */
  char *(*advise) (GnRun *run);
  /* Optional: adds to @links where @mark, or with GN_NO_MARK the chart as a whole, leads. */
  void (*link) (GnView *self, GnResult *result, GnMark mark, GPtrArray *links);
  /* Optional: whether the supported @entries (element-type GnRunEntry) deserve its page. */
  gboolean (*suits) (GPtrArray *entries);

  /* Optional: add to @findings what @result shows. @self has no options set but premises, so
   * findings are about the data as recorded. For the first, only the selected run was picked. */
  void (*find_in_run) (GnView *self, GnResult *result, GnFindings *findings);
  void (*find_across_runs) (GnView *self, GnResult *result, GnFindings *findings);
};

/* Its flag, or else its command: what the window and saved analyses call it. */
const char *gn_view_get_id (GnView *self);

/* The other views, as the user has set them, for a view that asks those. (element-type GnView) */
void gn_view_set_peers (GnView *self, GPtrArray *peers);
GPtrArray *gn_view_get_peers (GnView *self);

/* Like gn_options_copy(), with copies of its peers. Returns: (transfer full) */
GnView *gn_view_copy (GnView *self);

/* @views: (element-type GnView). Returns: (transfer none) (nullable): the one with that @id */
GnView *gn_view_find (GPtrArray *views, const char *id);

/* Whether it has an option of that name, and that is set. */
gboolean gn_view_is_given (GnView *self, const char *option);

/* Whether it is of one run, and its flag "all-runs" does not ask for all the picked ones. */
gboolean gn_view_shows_one_run (GnView *self);

gboolean gn_view_supports (GnView *self, GnRun *run);
/* Returns: (transfer container) (element-type GnRunEntry): the picked runs that it supports */
GPtrArray *gn_view_list_supported (GnView *self, GnRunSet *runs);
/* Whether there are as many of those as make it worth showing. */
gboolean gn_view_has_enough_runs (GnView *self, GnRunSet *runs);

/* The two of those that a comparison is of, in the order of gn_order_for_comparison(): the first,
 * and run number @preferred (or GN_NONE) or else the last. Returns: FALSE without two */
gboolean gn_view_find_pair (GnView *self, GnRunSet *runs, guint preferred, GnPair *pair);

/* The run that a view of one run shows first, among the picked ones: the best rated of the
 * complete runs, else of the others, and the earliest of equals. Returns: (nullable) */
const GnRunEntry *gn_view_find_default_run (GnView *self, GnRunSet *runs);

/* Blocks. For a worker thread, call it on a gn_view_copy().
 * Returns: (transfer full): of the view's type, unless it joins the tables of several runs */
GnResult *gn_view_compute (GnView *self, GnRunSet *runs, GnComputeFlags flags,
                           GCancellable *cancellable, GError **error);

/* For subclasses. Returns: (transfer full): the printable @names (element-type utf8) as a list for
 * a message; a long list loses its middle */
char *gn_view_list_names (GPtrArray *names);

/* Returns: (transfer full) (element-type GnLink): where @mark of @result leads */
GPtrArray *gn_view_list_links (GnView *self, GnResult *result, GnMark mark);

/* For subclasses: resolves @option against @choices (transfer full), which goes into the result.
 * Returns: the index of its value, @fallback if it is unset, or GN_NONE with an error that lists
 * the valid values */
guint gn_view_choose (GnView *self, GnRequest *request, const char *option, GnChoices *choices,
                      guint fallback, GError **error);

/* For subclasses: resolves the option "baseline" against @choices of run numbers. Left unset, it
 * is the baseline of the runs if that is among them, else run number @usual, else the first. */
guint gn_view_choose_baseline (GnView *self, GnRequest *request, GnChoices *choices, guint usual,
                               GError **error);

/* For subclasses: the error for a @value of @option that is not in @choices. */
void gn_view_refuse (const char *option, const char *value, const GnChoices *choices,
                     GError **error);

/* Likewise for a list, where naming nothing chooses everything.
 * Returns: (transfer full) (nullable): for each choice, whether it is chosen */
gboolean *gn_view_choose_some (GnView *self, GnRequest *request, const char *option,
                               GnChoices *choices, GError **error);
