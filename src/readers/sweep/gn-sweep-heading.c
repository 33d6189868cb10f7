#include "config.h"

#include "readers/sweep/gn-sweep-heading.h"

#include <math.h>
#include <string.h>

#include "model/gn-format.h"

#define MAX_LENGTH 80 /* anything longer is a sentence */

typedef enum
{
  TIME = 1 << 0,
  DURATION = 1 << 1,
  POWER = 1 << 2,
  ENERGY = 1 << 3,
  CLOCK = 1 << 4,
  CAP = 1 << 5,
  THREADS = 1 << 6,
  BATCH = 1 << 7,
  RESOURCE = 1 << 8,
  SIZE = 1 << 9,
  BENCHMARK = 1 << 10,
  GPU = 1 << 11,
  CPU = 1 << 12,
  MEMORY = 1 << 13,
  CORE = 1 << 14,
  UNCORE = 1 << 15,
  OBSERVED = 1 << 16,
  STATISTIC = 1 << 17,
  ASIDE = 1 << 18,
  COUNTER = 1 << 19,
  NUMBER = 1 << 20,
  TOTAL = 1 << 21,
  PER = 1 << 22,
  NAME = 1 << 23,
  FILLER = 1 << 24,
  PREFIX = 1 << 25,
  STEP = 1 << 26,
  LATENCY = 1 << 27,
  RATE = 1 << 28,
  OF_GPU = 1 << 29,
  OF_CPU = 1 << 30,
} Sense;

/* Each word stands between spaces. */
static const struct
{
  Sense senses;
  const char *words;
} vocabulary[] = {
  { TIME, " time times elapsed t " },
  { TIME | DURATION, " runtime duration makespan tts " },
  { TIME | DURATION | LATENCY, " latency " },
  { DURATION, " wall exec execution " },
  { POWER, " power pwr pow draw wattage " },
  { ENERGY, " energy " },
  { CLOCK, " clock clocks clk freq frequency " },
  { CLOCK | CORE, " sclk " },
  { CLOCK | MEMORY, " mclk " },
  { CAP, " cap caps limit lim tdp budget pl " },
  { THREADS, " thread threads " },
  { BATCH, " batch bs " },
  { RESOURCE, " ranks procs processes tasks nodes workers " },
  { RESOURCE | OF_GPU, " gpus " },
  { RESOURCE | OF_CPU, " cpus cores " },
  { SIZE, " size n length len elements dim resolution " },
  { BENCHMARK, " benchmark bench kernel app application model workload program test " },
  { GPU, " gpu device card accelerator " },
  { CPU, " cpu processor package pkg " },
  { MEMORY, " mem memory dram vram hbm " },
  { CORE, " core sm graphics gr gfx " },
  { UNCORE, " uncore " },
  { OBSERVED, " avg average mean median measured actual observed achieved effective current " },
  { STATISTIC, " min max minimum maximum peak std stddev stdev sd dev deviation var variance err "
               "error sem ci cv p90 p95 p99 idle static baseline default norm normalized "
               "normalised relative rel ratio delta start end " },
  { ASIDE, " timestamp stamp date datetime unix utc temp temperature util utilization utilisation "
           "bandwidth flops gflops tflops perf performance efficiency speedup slowdown "
           "saving savings edp ed2p accuracy loss score fan " },
  { ASIDE | RATE, " throughput fps qps " },
  { COUNTER | STEP, " iter iteration " },
  { STEP, " step " },
  { COUNTER, " run rep repeat repetition trial seed sample index idx id unnamed " },
  { NUMBER, " num number count nr " },
  { TOTAL, " total overall " },
  { PER, " per " },
  { NAME, " name " },
  { PREFIX, " k m u g kilo milli micro nano mega giga " },
  { FILLER | OF_GPU, " nvml " },
  { FILLER, " of in to solution set setting target requested locked omp mpi problem input "
            "consumed consumption usage used speed " },
};

static const char *const bases[] = { "s", "W", "J", "MHz", NULL };

const char *
gn_sweep_unit_find (const char *text)
{
  /* Any letter case will do, except that MJ is not mJ. */
  if (*text == 'M' &&
      (g_ascii_strcasecmp (text, "MJ") == 0 || g_ascii_strcasecmp (text, "MW") == 0))
    return NULL;
  for (const char *const *base = bases; *base != NULL; base++)
    {
      const char *unit = gn_unit_find_alike (text, *base);

      if (unit != NULL)
        return unit;
    }
  return NULL;
}

double
gn_sweep_unit_factor (const char *unit, const char *base)
{
  return base != NULL && g_strv_contains (bases, base) ? gn_unit_factor (unit, base) : NAN;
}

typedef struct
{
  Sense senses;
  const char *unit;
  guint n_words, n_unknown;
} Words;

static Sense
look_up (const char *word, gsize length)
{
  char key[MAX_LENGTH + 3] = " ";

  for (gsize i = 0; i < length; i++)
    key[i + 1] = g_ascii_tolower (word[i]);
  key[length + 1] = ' ';
  for (gsize i = 0; i < G_N_ELEMENTS (vocabulary); i++)
    if (strstr (vocabulary[i].words, key) != NULL)
      return vocabulary[i].senses;
  return 0;
}

/* It may be two words run together, as "powercap" and "nthreads" are. */
static void
add_word (Words *self, const char *word, gsize length)
{
  Sense senses = look_up (word, length);

  for (gsize i = 1; senses == 0 && i + 1 < length; i++)
    {
      Sense first = look_up (word, i), second = first != 0 ? look_up (word + i, length - i) : 0;

      if (second != 0)
        senses = first | second;
    }
  self->senses |= senses;
  self->n_unknown += senses == 0;
  self->n_words++;
}

/* A letter alone is no unit, and "min" is a minimum unless it is in brackets. */
static gboolean
take_unit (Words *self, const char *text, gboolean is_bracketed)
{
  const char *unit = gn_sweep_unit_find (text);

  if (unit == NULL || (self->n_words == 0 && strlen (text) == 1) ||
      (!is_bracketed && g_ascii_strcasecmp (text, "min") == 0))
    return FALSE;
  self->unit = unit;
  /* "images per second" is a rate, and "seconds per image" is none. */
  if ((self->senses & (PER | TIME | POWER | ENERGY)) == PER &&
      !isnan (gn_sweep_unit_factor (unit, "s")))
    self->senses |= RATE;
  return TRUE;
}

/* Splits camelCase. A unit has capitals of its own, so the rest is tried as one first. */
static void
add_token (Words *self, const char *token, gboolean is_bracketed)
{
  while (*token != '\0' && !take_unit (self, token, is_bracketed))
    {
      gsize n = 1;

      while (token[n] != '\0' &&
             !(g_ascii_isupper (token[n]) &&
               (!g_ascii_isupper (token[n - 1]) ||
                (g_ascii_islower (token[n + 1]) && strcmp (token + n + 1, "s") != 0))))
        n++;
      add_word (self, token, n);
      token += n;
    }
}

static Words
split_words (const char *text)
{
  Words words = { 0 };
  char before = '\0';

  while (*text != '\0')
    {
      char token[MAX_LENGTH + 1] = "";
      gsize n = 0;

      for (; g_ascii_isalnum (text[n]) || (guchar) text[n] >= 0x80; n++)
        token[n] = text[n];
      /* "time/ms" states a unit, but "samples/s" and "energy/op" are rates. */
      if (before == '/' && n > 0 &&
          (gn_sweep_unit_find (token) == NULL || words.unit != NULL ||
           (words.senses & (TIME | POWER | ENERGY | CLOCK | CAP)) == 0))
        words.senses |= PER;
      add_token (&words, token, before == '(' || before == '[');
      if (n == 0 && *text == '%')
        words.n_unknown++;
      if (*text != ' ')
        before = n > 0 ? '\0' : *text;
      text += MAX (n, 1);
    }
  return words;
}

static gboolean
is_in (const Words *words, const char *base)
{
  return !isnan (gn_sweep_unit_factor (words->unit, base));
}

/* The unit says more than the words do: "wall_clock_s" is no clock.
 * Returns: TIME, POWER, ENERGY, CLOCK, CAP, 0 for none of these, or ASIDE for a mixture */
static Sense
find_quantity (const Words *words)
{
  Sense named = words->senses & (TIME | POWER | ENERGY | CLOCK);
  Sense stated = is_in (words, "s")    ? TIME
                 : is_in (words, "W")  ? POWER
                 : is_in (words, "J")  ? ENERGY
                 : words->unit != NULL ? CLOCK
                                       : 0;
  Sense quantity;

  if ((named & CLOCK) != 0 && (stated == TIME || (words->senses & (TIME | DURATION)) != 0))
    named = (named & ~CLOCK) | TIME;
  quantity = named | stated;
  if ((quantity & (quantity - 1)) != 0 || (named == 0 && (words->senses & PER) != 0))
    return ASIDE;
  if ((words->senses & CAP) == 0 || quantity == CLOCK)
    return quantity;
  return quantity == POWER || quantity == 0 ? CAP : 0;
}

static GnKnobKind
find_knob (Sense senses, Sense quantity)
{
  if (quantity == CAP)
    return GN_KNOB_POWER_CAP;
  if (quantity == CLOCK)
    return (senses & UNCORE) != 0   ? GN_KNOB_OTHER
           : (senses & MEMORY) != 0 ? GN_KNOB_MEMORY_CLOCK
           : (senses & CPU) != 0    ? GN_KNOB_CPU_FREQUENCY
                                    : GN_KNOB_CORE_CLOCK;
  if (quantity != 0)
    return GN_KNOB_NONE;
  if ((senses & (THREADS | BATCH)) != 0 && (senses & COUNTER) == 0)
    return (senses & THREADS) != 0 ? GN_KNOB_THREADS : GN_KNOB_BATCH_SIZE;
  if ((senses & RESOURCE) != 0 || ((senses & NUMBER) != 0 && (senses & (GPU | CPU | CORE)) != 0))
    return GN_KNOB_OTHER;
  return GN_KNOB_NONE;
}

static GnMeaning
find_meaning (const Words *words, Sense quantity, GnKnobKind knob)
{
  Sense senses = words->senses;

  if (quantity == ASIDE || (senses & ASIDE) != 0 || words->n_words + (words->unit != NULL) == 0 ||
      (quantity != 0 && quantity != CAP && (senses & (STATISTIC | CAP)) == STATISTIC) ||
      (quantity == CLOCK && (senses & OBSERVED) != 0))
    return GN_MEANS_ASIDE;
  if (quantity == TIME || quantity == POWER || quantity == ENERGY)
    return quantity == TIME ? GN_MEANS_TIME : quantity == POWER ? GN_MEANS_POWER : GN_MEANS_ENERGY;

  /* A word that is unknown could make it anything: "sampling frequency", "block size". */
  if (words->n_unknown > 0)
    return GN_MEANS_UNKNOWN;
  if (quantity == 0 && (senses & OBSERVED) != 0)
    return GN_MEANS_ASIDE;
  if (knob != GN_KNOB_NONE)
    return GN_MEANS_KNOB;
  if ((senses & (MEMORY | STATISTIC | CAP | PER)) != 0 || (senses & (STEP | COUNTER)) == STEP)
    return GN_MEANS_UNKNOWN;
  if ((senses & SIZE) != 0)
    return GN_MEANS_SIZE;
  if ((senses & GPU) != 0)
    return GN_MEANS_DEVICE;
  if ((senses & (BENCHMARK | CPU)) == BENCHMARK || senses == NAME)
    return GN_MEANS_BENCHMARK;
  return (senses & COUNTER) != 0 ? GN_MEANS_ASIDE : GN_MEANS_UNKNOWN;
}

GnSweepHeading
gn_sweep_heading_parse (const char *text)
{
  GnSweepHeading heading = { GN_MEANS_UNKNOWN };
  Sense quantity;
  Words words;

  if (strlen (text) > MAX_LENGTH)
    return heading;
  words = split_words (text);
  /* In "k J" and "milli seconds", the word that looks like the unit is only a part of it. */
  if ((words.senses & PREFIX) != 0)
    {
      words.unit = NULL;
      words.n_unknown++;
    }
  quantity = find_quantity (&words);
  heading.knob = find_knob (words.senses, quantity);
  heading.meaning = find_meaning (&words, quantity, heading.knob);
  if (words.n_unknown > 0)
    heading.knob = GN_KNOB_NONE;
  heading.unit = words.unit;
  heading.n_unknown_words = words.n_unknown;
  heading.is_of_part = (words.senses & (CPU | MEMORY | UNCORE)) != 0;
  heading.is_total = (words.senses & TOTAL) != 0;
  heading.is_counter = (words.senses & COUNTER) != 0 && heading.meaning == GN_MEANS_ASIDE;
  heading.is_per_item = (words.senses & PER) != 0;
  heading.is_per_batch =
      (words.senses & (BATCH | STEP)) != 0 || (words.senses & (LATENCY | PER | TOTAL)) == LATENCY;
  heading.is_throughput = (words.senses & (RATE | STATISTIC | MEMORY | POWER | ENERGY)) == RATE &&
                          (words.unit == NULL ? !heading.is_per_item : is_in (&words, "s"));
  heading.hints_gpu =
      (words.senses & (GPU | OF_GPU)) != 0 ||
      (quantity == CLOCK && (words.senses & (CORE | MEMORY)) != 0 && (words.senses & CPU) == 0);
  heading.hints_cpu =
      (words.senses & (CPU | UNCORE | OF_CPU)) != 0 || heading.knob == GN_KNOB_THREADS;
  heading.is_bare_clock = heading.knob == GN_KNOB_CORE_CLOCK && !heading.hints_gpu;
  heading.may_be_stamps =
      (words.senses & (RATE | STEP | DURATION | COUNTER | TOTAL | OBSERVED | BENCHMARK)) == 0;
  return heading;
}

GnKnob
gn_sweep_heading_to_own_knob (const char *text, const char *unit)
{
  gsize length = strlen (text), opening = strcspn (text, "([");
  g_autofree char *name = g_strdup (text);
  const char *stated = NULL;

  if (opening > 0 && opening + 1 < length && strchr (")]", text[length - 1]) != NULL)
    {
      name[opening] = name[length - 1] = '\0';
      stated = name + opening + 1;
    }
  else if (unit != NULL && length > strlen (unit) + 1)
    {
      char *end = name + length - strlen (unit) - 1;

      if (strchr (" _/", *end) != NULL && g_ascii_strcasecmp (end + 1, unit) == 0)
        *end = '\0';
    }
  return gn_knob_other (g_strchomp (name), unit != NULL ? unit : stated);
}
