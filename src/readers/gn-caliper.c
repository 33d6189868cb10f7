#include "config.h"

#include "readers/gn-caliper.h"

#include <string.h>

#include "io/gn-date.h"
#include "io/gn-limits.h"
#include "io/gn-number.h"

GnCaliperRole
gn_caliper_get_role (const char *attribute)
{
  static const struct
  {
    const char *name;
    GnCaliperRole role;
  } roles[] = {
    { "mpi.rank", GN_CALIPER_RANK },
    { "omp.thread.id", GN_CALIPER_THREAD },
    { "source.function#callpath.address", GN_CALIPER_CALL_PATH },
    { "sourceloc#cali.sampler.pc", GN_CALIPER_SOURCE },
    { "module#cali.sampler.pc", GN_CALIPER_MODULE },
    { "Node order", GN_CALIPER_OTHER },
    { "pthread.id", GN_CALIPER_OTHER },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    if (strcmp (attribute, roles[i].name) == 0)
      return roles[i].role;
  if (g_str_has_suffix (attribute, "aggregate.slot") || g_str_has_prefix (attribute, "iteration#"))
    return GN_CALIPER_OTHER;
  return GN_CALIPER_METRIC;
}

GnMetricInfo
gn_caliper_describe (const char *attribute, const char *alias, const char *unit)
{
  /* A scaled value keeps the name of its source, but not the unit. */
  if (unit == NULL && g_str_has_suffix (attribute, "time.duration.ns") &&
      strstr (attribute, "scale#") == NULL)
    unit = "ns";
  if (unit == NULL && (g_str_equal (attribute, "count") || g_str_has_suffix (attribute, "#count") ||
                       strstr (attribute, "papi.") != NULL))
    unit = "";
  return (GnMetricInfo){
    attribute,
    alias,
    unit,
    .given = strstr (attribute, "inclusive#") != NULL ? GN_GIVEN_INCLUSIVE : GN_GIVEN_EXCLUSIVE,
  };
}

/* A larger number than any rank may have becomes GN_MAX_RANKS. */
static gboolean
parse_index (const char *text, gsize length, guint32 *index)
{
  double value;

  if (!gn_parse_double (text, length, &value) || !(value >= 0) || value != floor (value))
    return FALSE;
  *index = (guint32) MIN (value, GN_MAX_RANKS);
  return TRUE;
}

gboolean
gn_caliper_place_set (GnCaliperPlace *self, GnCaliperRole role, const char *text, gsize length)
{
  if (role == GN_CALIPER_RANK || role == GN_CALIPER_THREAD)
    return parse_index (text, length, role == GN_CALIPER_RANK ? &self->rank : &self->thread);
  if (role == GN_CALIPER_SOURCE)
    self->source = text;
  else if (role == GN_CALIPER_MODULE)
    self->module = text;
  return TRUE;
}

guint32
gn_caliper_place_apply (const GnCaliperPlace *self, GnTreeDraft *draft, guint32 node)
{
  const char *colon = self->source != NULL ? strrchr (self->source, ':') : NULL;
  guint32 line;

  if (colon != NULL && parse_index (colon + 1, strlen (colon + 1), &line) && line > 0 &&
      line < GN_MAX_RANKS)
    gn_tree_builder_set_source (draft->builder, node,
                                gn_tree_draft_intern (draft, self->source, colon - self->source),
                                line);
  if (self->module != NULL)
    gn_tree_builder_set_module (draft->builder, node,
                                gn_tree_draft_intern (draft, self->module, -1));
  return gn_tree_draft_location (draft, self->rank, self->thread);
}

static guint32
count_in_fact (GnRun *run, const char *key, const char *other_key)
{
  const char *text = gn_run_get_fact (run, key);
  guint32 count;

  if (text == NULL)
    text = gn_run_get_fact (run, other_key);
  return text != NULL && parse_index (text, strlen (text), &count) && count < GN_MAX_RANKS ? count
                                                                                           : 0;
}

/* Adiak writes seconds since 1970; a data frame may have turned them into text or milliseconds.
 * Returns: (transfer full) (nullable) */
static GDateTime *
date_in_fact (GnRun *run, const char *key)
{
  const char *text = gn_run_get_fact (run, key);
  GDateTime *date;
  double number;

  if (text == NULL || !gn_parse_double (text, strlen (text), &number))
    return gn_parse_date (text);
  date = gn_date_from_unix (number);
  return date != NULL ? date : gn_date_from_unix (number / 1000);
}

void
gn_caliper_interpret_facts (GnRun *run)
{
  static const char *const date_keys[] = { "launchdate", "env.starttime", "date" };

  for (gsize i = 0; i < G_N_ELEMENTS (date_keys) && gn_run_get_date (run) == NULL; i++)
    {
      g_autoptr (GDateTime) date = date_in_fact (run, date_keys[i]);

      gn_run_set_date (run, date);
    }
  gn_run_set_parallelism (run, count_in_fact (run, "mpi.world.size", "jobsize"),
                          count_in_fact (run, "threads", "omp_max_threads"));
}
