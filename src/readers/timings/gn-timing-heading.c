#include "config.h"

#include "readers/timings/gn-timing-heading.h"

#include <math.h>
#include <string.h>

#include "model/gn-format.h"

/* A longer cell is prose. */
#define MAX_HEADING_SIZE 100

#define COUNT "(?:(?:n|nb|nr|no|num|number|total) ?(?:of )?)?(?:(?:mpi|omp|openmp|cpu) ?)?"
#define RANK "(?:rank|proc|process|processe|processor|task|pe|worker|mpi)"
/* Without "n" or "count", the singular says which one, and not how many. */
#define MANY(word)                                                                                 \
  "^(?:(?:omp )?" COUNT word "s(?: used| count)?|(?:n|nb|num) ?" word "|" word " count)$"
#define TIME "time|times|timing|t|runtime|walltime|wallclock|duration|elapsed"
#define WHOLE TIME "|total|overall|wall|clock|real|run|exec|execution|mean|avg|average|median"
#define ONLY(words) "^(?:(?:" words ")(?: |$))+$"
#define ANY(words) "\\b(?:" words ")\\b"

/* These see lower-case words with one space between them. The first that fits counts. */
static const struct
{
  const char *pattern;
  GnTimingRole role;
  guint merit;
  gboolean is_problem;
} rules[] = {
  { ANY ("power|pwr|watts?|energy|joules?|[mk]?w$|[mk]?j$|k?wh$"), GN_TIMING_ENERGY },
  { "^(?:ppn|" COUNT "(?:" RANK "|core)s? (?:per )?node)$", GN_TIMING_RANKS_PER_NODE },
  { "^(?:nt|omp|openmp|(?:omp )?(?:thread|cpu|core)s? (?:per )?" RANK ")$", GN_TIMING_THREADS },
  { MANY ("thread"), GN_TIMING_THREADS },
  { MANY (RANK) "|^(?:np|p|mpi|n mpi|world size|mpi size)$", GN_TIMING_RANKS },
  { MANY ("(?:core|cpu)"), GN_TIMING_CORES },
  { MANY ("node"), GN_TIMING_NODES },
  { MANY ("gpu"), GN_TIMING_GPUS },
  { ANY ("speed ?up|efficiency|eff|ideal|expected|predicted|std|stdev|stddev|sd|sigma|deviation|"
         "variance|err|error|ci|percent|ratio|[kmgt]?flops?|rate|throughput|bandwidth|date|"
         "timestamp|job ?id|seed|(?:core|node|cpu) hours|max ?rss|residual|checksum"),
    GN_TIMING_IGNORED },
  { "^(?:(?:run|rep|repeat|repetition|trial|try|attempt|sample|job)(?: id| no| number)?|id|index|"
    "no|host|hostname|node ?list|(?:start|end|submit)(?: time)?|unnamed \\d+)$",
    GN_TIMING_IGNORED },
  { "^(?:(?:" TIME "|run|rep|repeat|trial|try) ?)+\\d+$", GN_TIMING_REPEAT },
  { "(?=.*\\b(?:total|overall)\\b)" ONLY (WHOLE), GN_TIMING_TOTAL, 6 },
  { "(?=.*\\b(?:mean|avg|average)\\b)" ONLY (WHOLE), GN_TIMING_TOTAL, 5 },
  { "^(?:time to solution|tts)$|(?!clock$)" ONLY (WHOLE), GN_TIMING_TOTAL, 4 },
  { ONLY (WHOLE "|max|maximum"), GN_TIMING_STATISTIC, 3 },
  { ONLY (WHOLE "|min|minimum|best"), GN_TIMING_STATISTIC, 2 },
  { "^(?:(?:" TIME ") )?(?:user|sys|system)(?: time)?$|^(?:total )?cpu ?time$", GN_TIMING_STATISTIC,
    1 },
  { "^(?:part|phase|stage|region|section|routine|function|category|component|timer)(?: name)?$",
    GN_TIMING_PART_NAME },
  { ONLY ("benchmark|program|app|application|case|problem|dataset"), GN_TIMING_SERIES,
    .is_problem = TRUE },
  { ONLY ("series|code|version|variant|name|label|compiler|case|config|configuration|machine|"
          "benchmark|program|app|application|implementation|algorithm|method|build|commit"),
    GN_TIMING_SERIES },
  { ANY ("size|n|nx|cells|atoms|particles|elements|points|dofs?|unknowns|grid|mesh"),
    GN_TIMING_SIZE, .is_problem = TRUE },
  { ANY ("notes?|remarks?|comments?|status"), GN_TIMING_NOTE },
};

/* What a time is of, if that is rather a way to run the program than a part of it. */
#define VERSIONS                                                                                   \
  ONLY (TIME "|total|code|version|old|new|before|after|base|baseline|orig|original|opt|optimi[sz]" \
             "ed|tuned|naive|ref|reference|gcc|gnu|intel|icc|icx|clang|llvm|nvhpc|cray|cuda|hip|"  \
             "openmp|omp|hybrid|strong|weak|[vo] ?\\d+|\\d+")

/* What a time is of, if that can only be a part of the run. */
#define PARTS                                                                                      \
  ANY (                                                                                            \
      "comp|compute|computation|calc|calculation|comms?|communications?|io|i o|read|write|setup|"  \
      "init|initiali[sz]ation|solve|assembly|halo|exchange|wait|waiting|sync|barrier|fft|forces?|" \
      "reduce|allreduce|transfers?|copy|other|overhead|checkpoint|phase|stage")

enum
{
  REGEX_TIME = G_N_ELEMENTS (rules),
  REGEX_VERSIONS,
  REGEX_PARTS,
  REGEX_UNIT,
  REGEX_HUMP,
  REGEX_GAP,
  N_REGEXES,
};

static gpointer
compile (gpointer data)
{
  static const char *const others[] = {
    ANY (TIME),
    VERSIONS,
    PARTS,
    /* "time (s)", "time in s", "time_s", "time/s" or "s" */
    "(?|^(.*?)\\s*[(\\[]\\s*(?:in )?([^()\\[\\]]+?)\\s*[)\\]]$|^(.*?)(?: in "
    "|[\\s_/,.-]+|^)(\\pL+)$)",
    "(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z]{3})",
    "[^\\pL\\d]+",
  };
  static GRegex *regexes[N_REGEXES];

  for (gsize i = 0; i < N_REGEXES; i++)
    regexes[i] =
        g_regex_new (i < REGEX_TIME ? rules[i].pattern : others[i - REGEX_TIME], 0, 0, NULL);
  return regexes;
}

static GRegex *
get_regex (guint index)
{
  static GOnce once = G_ONCE_INIT;

  return ((GRegex **) g_once (&once, compile, NULL))[index];
}

double
gn_timing_parse_unit (const char *text, gsize length)
{
  g_autofree char *word = g_ascii_strdown (text, (gssize) length);

  if (g_str_equal (word, "day") || g_str_equal (word, "days"))
    return 24 * gn_unit_seconds ("h");
  if (g_str_equal (word, "mins"))
    return gn_unit_seconds ("min");
  return gn_unit_seconds (g_str_equal (word, "hrs") ? "h" : gn_unit_normalize (word));
}

/* Returns: (transfer full): "num_MPI-Ranks" and "numMpiRanks" as "num mpi ranks" */
static char *
spell_plainly (const char *text)
{
  g_autofree char *parted =
      g_regex_replace_literal (get_regex (REGEX_HUMP), text, -1, 0, " ", 0, NULL);
  g_autofree char *lower = g_ascii_strdown (parted, -1);

  return g_strstrip (g_regex_replace_literal (get_regex (REGEX_GAP), lower, -1, 0, " ", 0, NULL));
}

/* Returns: whether @text ends in brackets or a unit, which the name then lacks */
static gboolean
split_unit (GnTimingHeading *self, const char *text, gboolean has_max)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *unit = NULL;
  gboolean has_brackets = g_str_has_suffix (text, ")") || g_str_has_suffix (text, "]");

  if (!g_regex_match (get_regex (REGEX_UNIT), text, 0, &match))
    return FALSE;
  unit = g_match_info_fetch (match, 2);
  if (has_max && g_ascii_strcasecmp (unit, "min") == 0)
    return FALSE;
  self->unit = gn_timing_parse_unit (unit, strlen (unit));
  /* The form of a clock, as in "hh:mm:ss". */
  if (has_brackets && strchr (unit, ':') != NULL)
    self->unit = strpbrk (unit, "sS") != NULL ? 1 : gn_unit_seconds ("h");
  if (isnan (self->unit))
    return FALSE;
  self->name = g_match_info_fetch (match, 1);
  return TRUE;
}

/* Such as "steps/s" and "ns per day". */
static gboolean
is_rate (const char *text, gboolean says_time)
{
  return strchr (text, '%') != NULL || strcasestr (text, "/day") != NULL ||
         strcasestr (text, "per day") != NULL || strcasestr (text, "per_day") != NULL ||
         (!says_time && (strcasestr (text, "/s") != NULL || strcasestr (text, "per s") != NULL ||
                         strcasestr (text, "per_s") != NULL));
}

void
gn_timing_heading_init (GnTimingHeading *self, const char *text, gboolean has_max)
{
  g_autofree char *words = NULL;
  gboolean says_time;

  *self = (GnTimingHeading){ GN_TIMING_OTHER, NULL, NAN };
  if (strlen (text) > MAX_HEADING_SIZE || !split_unit (self, text, has_max))
    self->name = g_strdup (text);
  if (strlen (text) > MAX_HEADING_SIZE)
    return;
  words = spell_plainly (*self->name != '\0' || isnan (self->unit) ? self->name : "time");
  says_time = g_regex_match (get_regex (REGEX_TIME), words, 0, NULL);
  if (is_rate (text, says_time) || g_str_equal (text, "#"))
    {
      self->role = GN_TIMING_IGNORED;
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (rules) && self->role == GN_TIMING_OTHER; i++)
    if (g_regex_match (get_regex (i), words, 0, NULL))
      {
        self->role = rules[i].role;
        self->merit = rules[i].merit;
        self->is_problem = rules[i].is_problem;
      }
  self->names_part = g_regex_match (get_regex (REGEX_PARTS), words, 0, NULL);
  /* "MPI (s)" and "mesh time" are times, whatever else their words may mean. */
  if ((says_time || !isnan (self->unit)) && !gn_timing_role_is_time (self->role) &&
      self->role < GN_TIMING_IGNORED)
    self->role = g_regex_match (get_regex (REGEX_VERSIONS), words, 0, NULL) ? GN_TIMING_VERSION
                                                                            : GN_TIMING_PART;
}

void
gn_timing_headings_find_bare_parts (GnTimingHeading *headings, guint n_headings)
{
  GnTimingHeading *mpi = NULL;
  guint n_parts = 0, n_counts = 0;

  for (GnTimingHeading *heading = headings; heading < headings + n_headings; heading++)
    {
      /* A column that is not understood might be one more part, or might not. */
      if (gn_timing_role_is_time (heading->role) ||
          (heading->role == GN_TIMING_OTHER && !heading->names_part && *heading->name != '\0'))
        return;
      n_parts += heading->role == GN_TIMING_OTHER && heading->names_part;
      n_counts += heading->role == GN_TIMING_RANKS || heading->role == GN_TIMING_CORES;
      mpi = g_ascii_strcasecmp (heading->name, "mpi") == 0 ? heading : mpi;
    }
  mpi = n_counts > 1 ? mpi : NULL;
  if (n_parts == 0 || n_parts + (mpi != NULL) < 2)
    return;
  for (GnTimingHeading *heading = headings; heading < headings + n_headings; heading++)
    if (heading == mpi || (heading->role == GN_TIMING_OTHER && heading->names_part))
      heading->role = GN_TIMING_PART;
}

void
gn_timing_heading_clear (GnTimingHeading *self)
{
  g_clear_pointer (&self->name, g_free);
}
