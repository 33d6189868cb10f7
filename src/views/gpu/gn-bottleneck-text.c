#include "config.h"

#include "views/gpu/gn-bottleneck-text.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "views/gn-finding.h"

#define MAX_NAME_CHARS 48
#define NOTABLE_TIME_PERCENT 5

static const struct
{
  const char *label, *noun;
} resources[GN_N_RESOURCES] = {
  /* Translators: each resource of a GPU as a label, and as it stands in a sentence */
  { N_ ("Vector units"), N_ ("the vector units") },
  { N_ ("Matrix units"), N_ ("the matrix units") },
  { N_ ("Memory"), N_ ("the memory") },
  { N_ ("L2 cache"), N_ ("the L2 cache") },
  { N_ ("L1 cache"), N_ ("the L1 cache") },
  { N_ ("LDS"), N_ ("the LDS") },
};

const char *
gn_resource_get_label (GnResource resource)
{
  return _ (resources[resource].label);
}

static const char *
get_noun (GnResource resource)
{
  return _ (resources[resource].noun);
}

char *
gn_format_gpu_rate (double giga, const char *unit)
{
  g_autofree char *number = gn_format_number (giga >= 1000 ? giga / 1000 : giga, 0);
  g_autofree char *prefixed = g_strconcat (giga >= 1000 ? "T" : "G", unit, NULL);

  return gn_format_with_unit (number, prefixed);
}

/* @items: (element-type utf8): at least one. Returns: (transfer full): "a, b and c" */
static char *
join (GPtrArray *items)
{
  g_autoptr (GString) list = g_string_new (items->pdata[0]);

  for (guint i = 1; i + 1 < items->len; i++)
    g_string_append_printf (list, ", %s", (char *) items->pdata[i]);
  if (items->len == 1)
    return g_strdup (list->str);
  /* Translators: a list, and its last item */
  return g_strdup_printf (_ ("%s and %s"), list->str, (char *) items->pdata[items->len - 1]);
}

/* Frees @text. Returns: (nullable) */
static char *
finish (GString *text)
{
  return g_string_free (text, text->len == 0);
}

static char *
describe_load (const GnBottlenecks *self, const GnLoad *load)
{
  g_autofree char *percent = gn_format_percent (load->percent);

  if (load->is_busy)
    /* Translators: how near a resource of a GPU is to its peak; %s is a percentage */
    return g_strdup_printf (_ ("%s busy"), percent);
  return g_strdup_printf (self->roofs.is_measured ? _ ("%s of the measured peak")
                                                  : _ ("%s of the theoretical peak"),
                          percent);
}

static void
say_nearest (GString *text, const GnBottlenecks *self)
{
  const GnLoad *load = gn_bottleneck_get_nearest (&self->all);
  g_autofree char *share = describe_load (self, load);
  g_autofree char *theoretical = gn_format_percent (load->theoretical);
  g_autofree char *rate = gn_format_gpu_rate (load->gb_per_s, "B/s");

  if (!(load->percent > 0))
    return;

  gn_say (text,
          /* Translators: a resource such as "the memory", and a load such as "75% busy" */
          self->all.is_complete
              ? _ ("The GPU comes nearest to the limit of %s: %s.")
              : _ ("Of the limits that are known, the nearest is that of %s: %s."),
          get_noun (self->all.order[0]), share);
  if (load->is_busy || isnan (load->gb_per_s))
    return;
  /* The panels show shares of the theoretical peaks. */
  if (self->roofs.is_measured && !isnan (load->theoretical))
    gn_say (text, _ ("It reads and writes %s, which is %s of the theoretical peak."), rate,
            theoretical);
  else
    gn_say (text, _ ("It reads and writes %s."), rate);
}

static void
say_mixed (GString *text, const GnBottlenecks *self)
{
  g_autofree char *unlimited = gn_format_percent (self->unlimited_percent);

  gn_say (text, _ ("That is over all kernels, and they differ."));
  for (guint i = 0; i < GN_N_RESOURCES; i++)
    {
      GnResource resource = self->all.order[i];
      g_autofree char *percent = gn_format_percent (self->limited_percent[resource]);

      if (self->limited_percent[resource] >= NOTABLE_TIME_PERCENT)
        /* Translators: a percentage, and a resource such as "the memory" */
        gn_say (text, _ ("For %s of the time, the likely limit is %s."), percent,
                get_noun (resource));
    }
  if (self->unlimited_percent >= NOTABLE_TIME_PERCENT)
    gn_say (text, _ ("For %s of the time, no peak is reached."), unlimited);
}

static void
say_impossible (GString *text, const GnBottlenecks *self)
{
  const GnBottleneck *culprit = self->spoiler != NULL ? self->spoiler : &self->all;
  const char *resource = get_noun (culprit->order[0]);
  g_autofree char *share = describe_load (self, gn_bottleneck_get_nearest (culprit));
  g_autofree char *name =
      self->spoiler != NULL
          ? gn_text_shorten (gn_bottlenecks_get_name (self, culprit), MAX_NAME_CHARS)
          : NULL;

  if (name != NULL)
    gn_say (text, _ ("The counters of %s give an impossible load on %s: %s."), name, resource,
            share);
  else if (self->all.bound == GN_BOUND_CACHED)
    gn_say (
        text,
        _ ("The traffic to the memory is %s. Either the Infinity Cache serves much of it, which "
           "the counters do not tell, or they are wrong."),
        share);
  else
    gn_say (text, _ ("The counters give an impossible load on %s: %s."), resource, share);
  gn_say (
      text,
      _ ("So no limit can be named. Check the peaks in sysinfo.csv, and that the program launches "
         "the same kernels in each of the profiler’s passes."));
}

static void
say_lack (GString *text, GnLack lack, GPtrArray *lacking, GPtrArray *missing)
{
  guint n_missing = missing->len;
  g_autofree char *nouns = join (lacking);
  g_autofree char *names = n_missing > 0 ? join (missing) : NULL;
  g_autoptr (GString) corrections = g_string_new (NULL);

  for (guint i = 0; i < n_missing; i++)
    {
      const char *name = missing->pdata[i];

      g_string_append_printf (corrections, "%s%s:%s", i > 0 ? "," : "", name,
                              g_str_equal (name, "hbm_bw") ? "GB_PER_S" : "VALUE");
    }

  if (lack == GN_LACKS_COUNTER)
    gn_say (text,
            /* Translators: a list of resources such as "the memory", and one of counters */
            ngettext ("The load on %s is not known without the counter %s: profile again with all "
                      "blocks.",
                      "The load on %s is not known without the counters %s: profile again with all "
                      "blocks.",
                      n_missing),
            nouns, names);
  else if (lack == GN_LACKS_FACT)
    gn_say (text,
            _ ("The peak of %s is not known, as sysinfo.csv lacks %s: supply that with "
               "--specs-correction %s, or under Reading Options."),
            nouns, names, corrections->str);
  else if (lack == GN_LACKS_MEASUREMENT)
    gn_say (
        text,
        _ ("The peak of %s is not in roofline.csv: measure the peaks again, or remove that file "
           "to use the theoretical ones."),
        nouns);
  else if (lack == GN_LACKS_ARCHITECTURE)
    gn_say (text, _ ("Gnomon cannot yet work out the load on %s for this kind of GPU."), nouns);
  else
    gn_say (text, _ ("The profiler does not count the load on %s for this kind of GPU."), nouns);
}

char *
gn_bottleneck_dup_lacks (const GnBottleneck *self)
{
  GString *text = g_string_new (NULL);

  for (GnLack lack = GN_LACKS_COUNTER; lack < GN_N_LACKS; lack++)
    {
      g_autoptr (GPtrArray) nouns = g_ptr_array_new ();
      g_autoptr (GPtrArray) missing = g_ptr_array_new ();

      for (guint i = 0; i < GN_N_RESOURCES; i++)
        {
          const char *name = self->loads[i].missing;

          if (self->loads[i].lack != lack)
            continue;
          g_ptr_array_add (nouns, (gpointer) get_noun (i));
          if (name != NULL && !g_ptr_array_find_with_equal_func (missing, name, g_str_equal, NULL))
            g_ptr_array_add (missing, (gpointer) name);
        }
      if (nouns->len > 0)
        say_lack (text, lack, nouns, missing);
    }
  return finish (text);
}

static void
say_unknown (GString *text, const GnBottlenecks *self)
{
  const GnLoad *memory = &self->all.loads[GN_RESOURCE_MEMORY];
  g_autofree char *lacks = gn_bottleneck_dup_lacks (&self->all);
  g_autofree char *rate = gn_format_gpu_rate (memory->gb_per_s, "B/s");

  gn_say (text, "%s %s", _ ("The counters do not settle what limits the speed."), lacks);
  if (isnan (memory->percent) && memory->gb_per_s > 0)
    gn_say (text, _ ("The memory reads and writes %s."), rate);
  say_nearest (text, self);
}

static void
say_verdict (GString *text, const GnBottlenecks *self)
{
  g_autofree char *lacks = gn_bottleneck_dup_lacks (&self->all);

  say_nearest (text, self);
  if (self->is_mixed)
    say_mixed (text, self);
  else if (self->all.bound == GN_BOUND_RESOURCE)
    gn_say (text, _ ("That is likely what limits the speed."));
  else if (self->all.bound == GN_BOUND_LATENCY)
    gn_say (text, _ ("Every peak is far off, which points to latency or to too little work."));
  else if (self->all.is_complete)
    gn_say (text, _ ("No peak is reached, so there is room to gain."));
  if (lacks != NULL)
    gn_say (text, "%s", lacks);
}

char *
gn_bottlenecks_dup_verdict (const GnBottlenecks *self)
{
  GString *text = g_string_new (NULL);

  if (gn_bottleneck_has_verdict (&self->all))
    say_verdict (text, self);
  else if (self->all.bound == GN_BOUND_UNKNOWN)
    say_unknown (text, self);
  else if (self->all.bound == GN_BOUND_UNTIMED)
    gn_say (text, _ ("No dispatch has a duration, so no limit can be named."));
  else
    say_impossible (text, self);
  return finish (text);
}

/* The loads after the nearest. */
static void
say_others (GString *text, const GnBottlenecks *self)
{
  g_autoptr (GPtrArray) used = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) unused = g_ptr_array_new ();

  for (guint i = 1; i < GN_N_RESOURCES && self->all.bound >= GN_BOUND_UNKNOWN; i++)
    {
      const GnLoad *load = &self->all.loads[self->all.order[i]];
      const char *noun = get_noun (self->all.order[i]);
      g_autofree char *percent = gn_format_percent (load->percent);

      if (load->lack == GN_LACKS_NOTHING && load->percent > 0)
        /* Translators: a resource such as "the memory", and its percentage of the peak */
        g_ptr_array_add (used, g_strdup_printf (_ ("%s (%s)"), noun, percent));
      else if (load->lack == GN_LACKS_NOTHING)
        g_ptr_array_add (unused, (gpointer) noun);
    }
  if (used->len > 0)
    {
      g_autofree char *list = join (used);

      /* Translators: a list of resources, each with its percentage of the peak */
      gn_say (text, ngettext ("Then comes %s.", "Then come %s.", used->len), list);
    }
  if (unused->len > 0)
    {
      g_autofree char *list = join (unused);

      /* Translators: a list of resources */
      gn_say (text, _ ("Not used: %s."), list);
    }
}

static void
say_kernel (GString *text, const GnBottlenecks *self, const GnBottleneck *kernel)
{
  const char *resource = get_noun (kernel->order[0]);
  g_autofree char *name = gn_text_shorten (gn_bottlenecks_get_name (self, kernel), MAX_NAME_CHARS);
  g_autofree char *share = describe_load (self, gn_bottleneck_get_nearest (kernel));

  if (kernel->bound == GN_BOUND_RESOURCE)
    /* Translators: a kernel, a resource such as "the memory", and a load such as "75% busy" */
    gn_say (text, _ ("%s is likely limited by %s: %s."), name, resource, share);
  else if (kernel->bound == GN_BOUND_NONE)
    gn_say (text,
            kernel->is_complete
                ? _ ("%s reaches no limit, and comes nearest to that of %s: %s.")
                : _ ("%s reaches no known limit, and comes nearest to that of %s: %s."),
            name, resource, share);
  else if (kernel->bound == GN_BOUND_LATENCY)
    gn_say (text, _ ("%s is far from every peak, which points to latency or to too little work."),
            name);
  else if (kernel->bound == GN_BOUND_IMPOSSIBLE)
    gn_say (text, _ ("The counters of %s give an impossible load on %s: %s."), name, resource,
            share);
  else
    gn_say (text, _ ("The counters do not settle what limits %s."), name);
}

char *
gn_bottlenecks_dup_longest (const GnBottlenecks *self)
{
  GString *text = g_string_new (NULL);
  gboolean has_verdict = FALSE;

  for (guint i = 0; i < MIN (self->kernels->len, GN_JUDGED_KERNELS); i++)
    {
      const GnBottleneck *kernel = &g_array_index (self->kernels, GnBottleneck, i);

      say_kernel (text, self, kernel);
      has_verdict |= gn_bottleneck_has_verdict (kernel);
    }
  return g_string_free (text, self->kernels->len < 2 || !has_verdict);
}

char *
gn_bottlenecks_dup_text (const GnBottlenecks *self)
{
  g_autofree char *verdict = gn_bottlenecks_dup_verdict (self);
  g_autofree char *longest = gn_bottlenecks_dup_longest (self);
  GString *text = g_string_new (verdict);

  say_others (text, self);
  if (longest != NULL)
    /* Translators: %s is a sentence about each */
    gn_say (text, _ ("The longest kernels: %s"), longest);
  if (self->is_mixed)
    gn_say (text,
            _ ("These loads are totals, so they differ from those of a panel that averages the "
               "dispatches."));
  return finish (text);
}
