#include "config.h"

#include "model/tree/gn-tree-variant.h"

#include <string.h>

#include "model/gn-demangle.h"
#include "model/tree/gn-call-tree-private.h"

static GnCallTree *
variant_new (GnCallTree *base, guint n_more_metrics)
{
  const gsize header = sizeof (GnPart);
  GnCallTree *self = g_object_new (GN_TYPE_CALL_TREE, NULL);

  memcpy ((char *) self + header, (const char *) base + header, sizeof *self - header);
  self->base = g_object_ref (base);
  self->routines = self->edges = NULL;
  self->owned = g_ptr_array_new_with_free_func (g_free);
  self->metrics = g_new (GnMetric, base->n_metrics + n_more_metrics);
  memcpy (self->metrics, base->metrics, base->n_metrics * sizeof (GnMetric));
  g_ptr_array_add (self->owned, self->metrics);
  return self;
}

static gpointer
own (GnCallTree *self, gpointer memory)
{
  if (memory != NULL)
    g_ptr_array_add (self->owned, memory);
  return memory;
}

GnCallTree *
gn_call_tree_new_demangled (GnCallTree *base)
{
  GnCallTree *self = variant_new (base, 0);

  self->aliases = own (self, g_new (const char *, gn_call_tree_get_n_strings (base)));
  for (guint32 id = 0; id < gn_call_tree_get_n_strings (base); id++)
    self->aliases[id] = own (self, gn_demangle (gn_call_tree_get_string (base, id)));
  if (base->routines != NULL)
    self->routines = gn_call_tree_new_demangled (base->routines);
  if (base->edges != NULL)
    self->edges = gn_call_tree_new_demangled (base->edges);
  return self;
}

GnCallTree *
gn_call_tree_new_derived (GnCallTree *base, const char *name, const char *formula, const char *unit,
                          gboolean is_gauge, guint like)
{
  GnCallTree *self = variant_new (base, 1);
  GnMetric *metric = &self->metrics[self->n_metrics++];

  *metric = base->metrics[like];
  metric->name = own (self, g_strdup (name));
  metric->description = metric->formula = own (self, g_strdup (formula));
  metric->unit = own (self, g_strdup (unit));
  metric->is_gauge = is_gauge;
  metric->overlaps &= !is_gauge;
  metric->stats = NULL;
  if (base->routines != NULL)
    self->routines = gn_call_tree_new_derived (base->routines, name, formula, unit, is_gauge, like);
  if (base->edges != NULL)
    self->edges = gn_call_tree_new_derived (base->edges, name, formula, unit, is_gauge, like);
  return self;
}
