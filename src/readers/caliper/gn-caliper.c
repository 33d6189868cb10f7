#include "config.h"

#include "readers/caliper/gn-caliper.h"

#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-date.h"
#include "io/parsers/gn-number.h"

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
  /* Points in time, as an event trace has beside its durations. */
  if (strstr (attribute, "time.offset") != NULL || strstr (attribute, "time.timestamp") != NULL)
    return GN_CALIPER_OTHER;
  return GN_CALIPER_METRIC;
}

/* Each aggregation puts its name and a "#" before that of what it aggregates.
 * Returns: whether one of @names, which end in NULL, is among those of @attribute */
static gboolean
has_aggregator (const char *attribute, const char *const *names)
{
  g_auto (GStrv) parts = g_strsplit (attribute, "#", -1);

  for (guint i = 0; parts[i] != NULL && parts[i + 1] != NULL; i++)
    if (g_strv_contains (names, parts[i]))
      return TRUE;
  return FALSE;
}

#define HAS_AGGREGATOR(attribute, ...)                                                             \
  has_aggregator (attribute, (const char *const[]){ __VA_ARGS__, NULL })

gboolean
gn_caliper_is_inclusive (const char *attribute)
{
  /* In JSON, a column may go by its alias. */
  return strcasestr (attribute, "inclusive") != NULL || g_str_has_suffix (attribute, " (inc)") ||
         g_str_has_suffix (attribute, " (I)") ||
         HAS_AGGREGATOR (attribute, "iscale", "iratio", "imin", "imax", "ipercent_total");
}

static gboolean
is_percent (const char *attribute)
{
  return HAS_AGGREGATOR (attribute, "percent_total", "ipercent_total");
}

/* Ratios, variances and the mean of single visits. */
static gboolean
is_reading (const char *attribute)
{
  return HAS_AGGREGATOR (attribute, "ratio", "iratio", "variance") ||
         g_str_has_prefix (attribute, "avg#time.");
}

gboolean
gn_caliper_is_time (const char *attribute)
{
  return (strcasestr (attribute, "time") != NULL || strstr (attribute, "duration") != NULL) &&
         !is_percent (attribute) && !HAS_AGGREGATOR (attribute, "ratio", "iratio", "variance");
}

static const char *
infer_unit (const char *attribute)
{
  if (is_percent (attribute))
    return "%";
  /* A scaled value keeps the name of its source, but not the unit. */
  if (gn_caliper_is_time (attribute) && g_str_has_suffix (attribute, "duration.ns") &&
      !HAS_AGGREGATOR (attribute, "scale", "iscale"))
    return "ns";
  if (g_str_equal (attribute, "count") || g_str_has_suffix (attribute, "#count") ||
      strstr (attribute, "papi.") != NULL)
    return "";
  return NULL;
}

static GnGiven
get_given (const char *attribute)
{
  if (g_str_has_prefix (attribute, "min#") || g_str_has_prefix (attribute, "imin#"))
    return GN_GIVEN_MINIMA;
  if (g_str_has_prefix (attribute, "max#") || g_str_has_prefix (attribute, "imax#"))
    return GN_GIVEN_MAXIMA;
  if (!gn_caliper_is_inclusive (attribute))
    return GN_GIVEN_EXCLUSIVE;
  /* A mean is over the ranks that entered the region, so children can exceed their parent. */
  return gn_caliper_is_time (attribute) || HAS_AGGREGATOR (attribute, "avg")
             ? GN_GIVEN_ROUNDED_INCLUSIVE
             : GN_GIVEN_INCLUSIVE;
}

GnMetricInfo
gn_caliper_describe (const char *attribute, const char *alias, const char *unit)
{
  GnGiven given = get_given (attribute);

  return (GnMetricInfo){
    attribute,
    alias,
    unit != NULL ? unit : infer_unit (attribute),
    .is_gauge = gn_given_is_extreme (given) || is_reading (attribute),
    .given = given,
  };
}

void
gn_caliper_metric_declare (GnCaliperMetric *self, GnTreeDraft *draft, const char *attribute,
                           const char *alias, const char *unit)
{
  GnMetricInfo info = gn_caliper_describe (attribute, alias, unit);

  *self = (GnCaliperMetric){ TRUE, gn_given_is_extreme (info.given),
                             gn_tree_draft_metric (draft, &info) };
}

void
gn_caliper_metric_add (const GnCaliperMetric *self, GnTreeDraft *draft, const GnCaliperPlace *place,
                       guint32 location, guint32 node, double value)
{
  /* Threads are summed within a rank, which extremes must not be. */
  if (self->is_extreme && place->thread != GN_NONE)
    location = gn_tree_draft_location (draft, place->rank, GN_NONE);
  gn_tree_draft_add (draft, self->index, location, node, value, NAN);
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
