#include "config.h"

#include "views/gpu/gn-bottleneck-text.h"

#include <glib/gi18n.h>

#include "analysis/gpu/vendors/gn-nvidia-work.h"
#include "model/gn-format.h"
#include "views/gn-finding.h"

#define MAX_NAME_CHARS 48
#define NOTABLE_TIME_PERCENT 5

typedef struct
{
  const char *label, *noun, *verdict;
} Words;

/* Translators: each resource of a GPU as a label, as it stands in a sentence, and as a verdict */
static const Words common_words[GN_N_RESOURCES] = {
  { N_ ("Vector units"), N_ ("the vector units"), N_ ("Bound by arithmetic on the vector units") },
  { N_ ("Matrix units"), N_ ("the matrix units"), N_ ("Bound by arithmetic on the matrix units") },
  { N_ ("Memory"), N_ ("the memory"), N_ ("Bound by memory bandwidth") },
  { N_ ("L2 cache"), N_ ("the L2 cache"), N_ ("Bound by the L2 cache") },
  { N_ ("L1 cache"), N_ ("the L1 cache"), N_ ("Bound by the L1 cache") },
  { N_ ("LDS"), N_ ("the LDS"), N_ ("Bound by the LDS") },
};

static const Words nvidia_words[GN_N_RESOURCES] = {
  [GN_RESOURCE_VECTOR] = { N_ ("SMs"), N_ ("the SMs"), N_ ("Bound by the pipelines of the SMs") },
  [GN_RESOURCE_MATRIX] = { N_ ("Tensor cores"), N_ ("the tensor cores"),
                           N_ ("Bound by arithmetic on the tensor cores") },
  [GN_RESOURCE_LDS] = { N_ ("Shared memory"), N_ ("the shared memory"),
                        N_ ("Bound by the shared memory") },
};

static const Words *
get_words (GnResource resource, GnVendor vendor)
{
  return vendor == GN_VENDOR_NVIDIA && nvidia_words[resource].label != NULL
             ? &nvidia_words[resource]
             : &common_words[resource];
}

const char *
gn_resource_get_label (GnResource resource, GnVendor vendor)
{
  return _ (get_words (resource, vendor)->label);
}

static const char *
get_noun (const GnBottlenecks *self, GnResource resource)
{
  return _ (get_words (resource, self->vendor)->noun);
}

char *
gn_bottleneck_dup_heading (const GnBottleneck *self, GnVendor vendor)
{
  const Words *words = get_words (self->order[0], vendor);

  if (self->bound == GN_BOUND_WAITING)
    /* Translators: %s is a resource such as "the memory" */
    return g_strdup_printf (_ ("Bound by waiting for %s"), _ (words->noun));
  return g_strdup (self->bound == GN_BOUND_RESOURCE  ? _ (words->verdict)
                   : self->bound == GN_BOUND_NONE    ? _ ("Reaches no peak")
                   : self->bound == GN_BOUND_LATENCY ? _ ("Bound by latency or too little work")
                                                     : _ ("No verdict"));
}

char *
gn_format_gpu_rate (double giga, const char *unit)
{
  double factor = giga >= 1000 ? 1e-3 : giga > 0 && giga < 1 ? 1e3 : 1;
  g_autofree char *number = gn_format_number (factor * giga, 0);
  g_autofree char *prefixed = g_strconcat (factor < 1 ? "T" : factor > 1 ? "M" : "G", unit, NULL);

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

char *
gn_load_describe (const GnLoad *load, const GnBottlenecks *self)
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
  g_autofree char *share = gn_load_describe (load, self);
  g_autofree char *theoretical = gn_format_percent (load->theoretical);
  g_autofree char *rate = gn_format_gpu_rate (load->gb_per_s, "B/s");

  if (!(load->percent > 0))
    return;

  gn_say (text,
          /* Translators: a resource such as "the memory", and a load such as "75% busy" */
          self->all.is_complete
              ? _ ("The GPU comes nearest to the limit of %s: %s.")
              : _ ("Of the limits that are known, the nearest is that of %s: %s."),
          get_noun (self, self->all.order[0]), share);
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
                get_noun (self, resource));
    }
  if (self->unlimited_percent >= NOTABLE_TIME_PERCENT)
    gn_say (text, _ ("For %s of the time, no peak is reached."), unlimited);
}

static void
say_impossible (GString *text, const GnBottlenecks *self)
{
  const GnBottleneck *culprit = self->spoiler != NULL ? self->spoiler : &self->all;
  const char *resource = get_noun (self, culprit->order[0]);
  g_autofree char *share = gn_load_describe (gn_bottleneck_get_nearest (culprit), self);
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
  if (self->vendor == GN_VENDOR_NVIDIA)
    gn_say (text, _ ("So no limit can be named."));
  else
    gn_say (text, _ ("So no limit can be named. Check the peaks in sysinfo.csv, and that the "
                     "program launches "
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
  else if (lack == GN_LACKS_METRIC)
    /* Translators: a list of resources such as "the memory", and an option */
    gn_say (text, _ ("The load on %s was not recorded: run ncu with %s."), nouns, names);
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
gn_bottlenecks_dup_lacks (const GnBottlenecks *self, const GnBottleneck *part)
{
  GString *text = g_string_new (NULL);

  for (GnLack lack = GN_LACKS_COUNTER; lack < GN_N_LACKS; lack++)
    {
      g_autoptr (GPtrArray) nouns = g_ptr_array_new ();
      g_autoptr (GPtrArray) missing = g_ptr_array_new ();

      for (guint i = 0; i < GN_N_RESOURCES; i++)
        {
          const char *name = part->loads[i].missing;

          if (part->loads[i].lack != lack)
            continue;
          g_ptr_array_add (nouns, (gpointer) get_noun (self, i));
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
  g_autofree char *lacks = gn_bottlenecks_dup_lacks (self, &self->all);
  g_autofree char *rate = gn_format_gpu_rate (memory->gb_per_s, "B/s");

  gn_say (text, "%s %s", _ ("The counters do not settle what limits the speed."), lacks);
  if (isnan (memory->percent) && memory->gb_per_s > 0)
    gn_say (text, _ ("The memory reads and writes %s."), rate);
  say_nearest (text, self);
}

static void
say_verdict (GString *text, const GnBottlenecks *self)
{
  g_autofree char *lacks = gn_bottlenecks_dup_lacks (self, &self->all);
  g_autofree char *waiting = gn_format_percent (gn_ratio_get_percent (&self->all.work.waiting));

  say_nearest (text, self);
  if (self->is_mixed)
    say_mixed (text, self);
  else if (self->all.bound == GN_BOUND_RESOURCE)
    gn_say (text, _ ("That is likely what limits the speed."));
  else if (self->all.bound == GN_BOUND_WAITING)
    gn_say (text,
            _ ("Waves spend %s of their cycles waiting for data, so that is likely what limits the "
               "speed, though short of its peak."),
            waiting);
  else if (self->all.bound == GN_BOUND_LATENCY)
    gn_say (text, _ ("Every peak is far off, which points to latency or to too little work."));
  else if (self->all.is_complete)
    gn_say (text, _ ("No peak is reached, so there is room to gain."));
  if (lacks != NULL)
    gn_say (text, "%s", lacks);
}

static void
say_untimed (GString *text, const GnBottlenecks *self)
{
  gn_say (text, _ ("No dispatch has a duration, so no limit can be named."));
  if (self->vendor == GN_VENDOR_NVIDIA)
    gn_say (text, _ ("To record the rest, run ncu with %s."), GN_NCU_FOR_LOADS);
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
    say_untimed (text, self);
  else
    say_impossible (text, self);
  return finish (text);
}

char *
gn_bottleneck_dup_doubt (const GnBottlenecks *self, const GnBottleneck *kernel)
{
  GnBottlenecks alone = { self->names, self->vendor, self->roofs, *kernel };

  if (kernel->bound >= GN_BOUND_UNKNOWN)
    return gn_bottlenecks_dup_lacks (self, kernel);
  return gn_bottlenecks_dup_verdict (&alone);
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
      const char *noun = get_noun (self, self->all.order[i]);
      g_autofree char *percent = gn_format_percent (load->percent);

      if (load->lack == GN_LACKS_NOTHING && load->percent > 0)
        /* Translators: a resource such as "the memory", and its percentage of the peak */
        g_ptr_array_add (used, g_strdup_printf (_ ("%s (%s)"), noun, percent));
      else if (load->lack == GN_LACKS_NOTHING && load->percent == 0)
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
  const char *resource = get_noun (self, kernel->order[0]);
  g_autofree char *name = gn_text_shorten (gn_bottlenecks_get_name (self, kernel), MAX_NAME_CHARS);
  g_autofree char *share = gn_load_describe (gn_bottleneck_get_nearest (kernel), self);

  if (gn_bottleneck_has_limit (kernel))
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
