#include "config.h"

#include "readers/power/gn-power-headings.h"

#include <math.h>
#include <string.h>

#include "io/parsers/gn-csv.h"
#include "model/gn-format.h"

#define MAX_HEADING_LENGTH 80
#define MAX_WORDS 10

/* Each list has a blank before and after every word. */
#define STAMP_WORDS " timestamp timestamps stamp ts date datetime epoch unix unixtime "
#define TIME_WORDS " time t elapsed "
#define TIME_EXTRAS " utc local wall rel relative sample since start from iso monotonic offset in "
#define POWER_WORDS " power pwr draw powerdraw wattage "
#define ENERGY_WORDS " energy "
#define NOT_READINGS                                                                               \
  " cap limit max min peak std stddev default management state tdp idle per efficiency delta "
#define GPU_WORDS " gpu device card uuid gpuid "
#define GPU_NAMES " gpu card gpuid nvml "
#define INDEX_WORDS " index idx id num number no sample step i iteration "
#define HOST_WORDS " host hostname node "
#define DURATION_WORDS " runtime duration latency exec execution "
#define KNOB_WORDS                                                                                 \
  " cap powercap limit freq frequency clock clk mhz ghz threads cores batch size benchmark "       \
  "kernel "

typedef struct
{
  char text[2 * MAX_HEADING_LENGTH + 1];
  const char *words[MAX_WORDS];
  guint n_words;
} Words;

static gboolean
is_in (const char *list, const char *word)
{
  gsize length = strlen (word);

  for (const char *at = list; (at = strcasestr (at + 1, word)) != NULL;)
    if (at[-1] == ' ' && at[length] == ' ')
      return TRUE;
  return FALSE;
}

static gboolean
is_letter (char c)
{
  return g_ascii_isalpha (c) || (guchar) c >= 0x80;
}

/* "powerDraw" is two words, but "mW" is one. */
static gboolean
starts_word (const char *at, gsize n_before)
{
  return n_before == 0 || g_ascii_isdigit (at[-1]) != g_ascii_isdigit (*at) ||
         (n_before > 1 && g_ascii_islower (at[-1]) && g_ascii_isupper (*at));
}

/* Returns: FALSE if @text is too long for a heading */
static gboolean
split (const char *text, Words *self)
{
  char *out = self->text;
  gsize length = 0;

  self->n_words = 0;
  if (strlen (text) > MAX_HEADING_LENGTH)
    return FALSE;
  for (; *text != '\0'; text++)
    {
      if (!is_letter (*text) && !g_ascii_isdigit (*text) && *text != '%')
        {
          length = 0;
          continue;
        }
      if (starts_word (text, length))
        {
          if (self->n_words == MAX_WORDS)
            return FALSE;
          *out++ = '\0';
          self->words[self->n_words++] = out;
          length = 0;
        }
      *out++ = *text;
      length++;
    }
  *out = '\0';
  return TRUE;
}

static guint
count (const Words *self, const char *list)
{
  guint n = 0;

  for (guint i = 0; i < self->n_words; i++)
    n += is_in (list, self->words[i]);
  return n;
}

double
gn_heading_find_factor (GnHeadingKind kind, const char *unit)
{
  const char *base = kind == GN_HEADING_POWER ? "W" : kind == GN_HEADING_ENERGY ? "J" : "s";

  if (kind < GN_HEADING_STAMP || kind > GN_HEADING_ENERGY)
    return NAN;
  return gn_unit_factor (gn_unit_find_alike (unit, base), base);
}

/* Beside small letters, the M of "Energy (MJ)" may mean mega, so it settles nothing. */
static double
find_unit (const Words *self, GnHeadingKind kind, const char *text)
{
  for (guint i = self->n_words; i-- > 0;)
    {
      const char *word = self->words[i];
      double factor = gn_heading_find_factor (kind, word);

      if ((g_str_equal (word, "MJ") || g_str_equal (word, "MW")) &&
          strpbrk (text, G_CSET_a_2_z) != NULL)
        return NAN;
      if (!isnan (factor))
        return factor;
    }
  return NAN;
}

static GnHeading
parse_reading (const Words *words, GnHeadingKind kind, const char *text)
{
  static const char *const amd_names[] = { "socket_power", "current_socket_power",
                                           "average_socket_power", "power_usage" };
  GnHeading heading = { kind, find_unit (words, kind, text), -1, count (words, GPU_NAMES) > 0 };

  heading.is_amd = strcasestr (text, "Graphics Package Power") != NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (amd_names); i++)
    heading.is_amd |= gn_csv_same_heading (text, amd_names[i]);
  /* A number after any other word, as in "cpu0_power", is no GPU's. */
  for (guint i = 1; i < words->n_words; i++)
    if (g_ascii_isdigit (*words->words[i]) && strlen (words->words[i]) <= 3 &&
        (is_in (GPU_WORDS, words->words[i - 1]) ||
         (words->n_words <= 3 && count (words, " cpu dram package pkg ") == 0)))
      heading.gpu = (int) g_ascii_strtoull (words->words[i], NULL, 10);
  return heading;
}

static gboolean
is_reading (const Words *words, GnHeadingKind kind, const char *names, const char *text)
{
  return count (words, NOT_READINGS " % ") == 0 &&
         (count (words, names) > 0 ||
          (!isnan (find_unit (words, kind, text)) &&
           (words->n_words > 1 || strlen (words->words[0]) > 1 || g_ascii_isupper (*text))));
}

static GnHeadingKind
classify (const Words *words, gboolean has_time_unit)
{
  guint n = words->n_words, n_stamps = count (words, STAMP_WORDS);
  guint n_times = count (words, TIME_WORDS) + (n == 1 && count (words, " seconds sec secs ") > 0);
  guint n_indices = count (words, INDEX_WORDS);

  if (n_stamps + n_times > 0 &&
      n_stamps + n_times + count (words, TIME_EXTRAS) + has_time_unit >= n)
    return n_stamps > 0 ? GN_HEADING_STAMP : GN_HEADING_TIME;
  if (n_indices == n)
    return GN_HEADING_INDEX;
  if (count (words, GPU_WORDS) + n_indices == n)
    return GN_HEADING_GPU;
  if (count (words, HOST_WORDS) + n_indices == n)
    return GN_HEADING_HOST;
  if (count (words, " xcp ") == n)
    return GN_HEADING_PARTITION;
  if (count (words, DURATION_WORDS) > 0 || count (words, " time ") > 0)
    return GN_HEADING_DURATION;
  return count (words, KNOB_WORDS) > 0 ? GN_HEADING_KNOB : GN_HEADING_OTHER;
}

GnHeading
gn_heading_parse (const char *text)
{
  Words words;
  double tick_s;

  /* pandas leaves its row numbers without a heading. */
  if (*text == '\0')
    return (GnHeading){ GN_HEADING_INDEX, NAN, -1 };
  if (!split (text, &words) || words.n_words == 0)
    return (GnHeading){ GN_HEADING_OTHER, NAN, -1 };
  if (is_reading (&words, GN_HEADING_ENERGY, ENERGY_WORDS, text))
    return parse_reading (&words, GN_HEADING_ENERGY, text);
  if (is_reading (&words, GN_HEADING_POWER, POWER_WORDS, text))
    return parse_reading (&words, GN_HEADING_POWER, text);
  tick_s = find_unit (&words, GN_HEADING_TIME, text);
  return (GnHeading){ classify (&words, !isnan (tick_s)), tick_s, -1,
                      count (&words, GPU_NAMES) > 0 };
}
