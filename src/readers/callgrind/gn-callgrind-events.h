/* The events of a Callgrind file: those that its cost lines have, and those that it derives from
 * them, as in "event: Sum = Ir + 10 Dr".
 */

#pragma once

#include "readers/common/gn-tree-draft.h"

typedef struct
{
  guint metric;
  double cost;        /* on the current line */
  double own, called; /* by the current function, since it was selected */
} GnCostEvent;

typedef struct
{
  GArray *items;    /* GnCostEvent: the recorded ones, and then the derived */
  guint n_recorded; /* how many costs a line may have */

  /*< private >*/
  GnTreeDraft *draft;
  GPtrArray *names;       /* of the last "events:" */
  GPtrArray *definitions; /* in the order of the file */
  GHashTable *definitions_by_name;
  GArray *terms;
  gboolean is_stale;
} GnCostEvents;

GnCostEvents *gn_cost_events_new (GnTreeDraft *draft);
void gn_cost_events_free (GnCostEvents *self);

/* Take the values of "events:" and of "event:", which may come in any order. */
void gn_cost_events_list (GnCostEvents *self, const char *text);
void gn_cost_events_define (GnCostEvents *self, const char *text);

/* Makes the items anew, with their metrics, if either has been called since. */
void gn_cost_events_settle (GnCostEvents *self);

/* Sets the cost of the derived events from that of the recorded ones. */
void gn_cost_events_derive (GnCostEvents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnCostEvents, gn_cost_events_free)
