/* What "nvidia-smi dmon", amd-smi and rocm-smi print for a terminal. Where a loop around a tool
 * prints the date on a line of its own, that is the time of the readings after it.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-date.h"
#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "model/gn-text.h"
#include "readers/power/gn-power-runs.h"

#define MAX_WORDS 64
#define MAX_WARNINGS 5
#define MAX_STAMP_LENGTH 48
#define BLANKS " \t"

typedef struct
{
  char *words[MAX_WORDS];
  int n;
} Words;

/* The places of words in a row; -1 for none. */
typedef struct
{
  int gpu, power, date, time, stamp, partition;
  gboolean is_concise; /* rocm-smi's overview, in which only a W tells the power */
} Layout;

typedef struct
{
  const char *file;
  GPtrArray *gpus, *warnings;
  GError *error;

  Layout layout; /* its gpu is -1 outside a table */
  double clock_s;
  char gpu[16]; /* what the lines of "amd-smi metric" are about */
} Reading;

static gboolean
is_index (const char *word)
{
  return *word != '\0' && word[strspn (word, G_CSET_DIGITS)] == '\0' && strlen (word) <= 3;
}

/* A comma parts the words of "dmon --format csv", which has neither decimals nor keys. */
static void
split (char *text, Words *self)
{
  const char *marks =
      strchr (text, '.') == NULL && strstr (text, ": ") == NULL ? BLANKS "," : BLANKS;

  self->n = 0;
  for (char *rest, *word = strtok_r (text, marks, &rest); word != NULL && self->n < MAX_WORDS;
       word = strtok_r (NULL, marks, &rest))
    self->words[self->n++] = word;
}

static int
find_word (const Words *self, const char *word)
{
  for (int i = 0; i < self->n; i++)
    if (g_ascii_strcasecmp (self->words[i], word) == 0)
      return i;
  return -1;
}

/* Returns: whether @words head a table with the power, or one without; then @layout is theirs */
static gboolean
read_header (const Words *words, Layout *layout)
{
  Layout found = {
    MAX (find_word (words, "gpu"), find_word (words, "device")),
    find_word (words, "pwr"),
    find_word (words, "date"),
    find_word (words, "time"),
    find_word (words, "timestamp"),
    find_word (words, "xcp"),
    find_word (words, "PwrCap") >= 0 && find_word (words, "SCLK") >= 0,
  };
  int n_leading = (found.date >= 0) + (found.time >= 0) + (found.stamp >= 0);

  if (found.gpu != n_leading || is_index (words->words[MIN (1, words->n - 1)]))
    return FALSE;
  if (found.power < 0 && find_word (words, "power") == found.gpu + 1 + (found.partition >= 0))
    found.power = find_word (words, "power");
  *layout = found;
  if (found.power < 0 && !found.is_concise)
    layout->gpu = -1;
  return TRUE;
}

static void
add_reading (Reading *self, const GnLine *line, const char *gpu, const char *text)
{
  GnPowerSeries *series =
      gn_power_gpus_ensure (self->gpus, gpu, self->file, line->number, &self->error);
  gsize length = strlen (text);
  double watts;

  if (series == NULL)
    return;
  if (gn_power_is_missing (text))
    gn_power_series_add_missing (series, self->clock_s);
  else if (gn_parse_reading (text, length - g_str_has_suffix (text, "W"), &watts) &&
           isfinite (watts) && watts >= 0)
    gn_power_series_add (series, self->clock_s, watts);
  else
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, line->number,
                   _ ("expected a power, but found “%s”"), text);
}

/* dmon writes "20240104" and "13:54:35". */
static void
read_clock (Reading *self, const GnLine *line, const Words *row)
{
  const Layout *layout = &self->layout;
  const char *text = row->words[MAX (MAX (layout->stamp, layout->time), 0)];
  const char *day = layout->date >= 0 ? row->words[layout->date] : NULL;
  char date[MAX_STAMP_LENGTH];

  if (layout->stamp >= 0)
    self->clock_s = gn_power_parse_stamp (text);
  else if (layout->time < 0)
    return;
  else if (day == NULL)
    self->clock_s = gn_power_follow_day (gn_parse_time_of_day (text), self->clock_s);
  else
    {
      if (strlen (day) == strlen ("YYYYMMDD"))
        g_snprintf (date, sizeof date, "%.4s-%.2s-%.2s %s", day, day + 4, day + 6, text);
      else
        g_snprintf (date, sizeof date, "%s %s", day, text);
      self->clock_s = gn_parse_instant (text = date);
    }
  if (isnan (self->clock_s))
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, line->number,
                   _ ("expected a time such as 2024-10-30 18:42:33.5, but found “%s”"), text);
}

/* Of its two wattages, the second is the cap. */
static const char *
find_concise_power (const Words *row)
{
  const char *first = NULL;

  for (int i = 1; i < row->n; i++)
    if (g_str_has_suffix (row->words[i], "W") && first != NULL)
      return first;
    else if (g_str_has_suffix (row->words[i], "W"))
      first = row->words[i];
  return "N/A";
}

static void
read_row (Reading *self, const GnLine *line, const Words *row)
{
  const Layout *layout = &self->layout;

  if (row->n <= MAX (layout->gpu, MAX (layout->power, layout->partition)) ||
      !is_index (row->words[layout->gpu]))
    {
      if (self->warnings->len < MAX_WARNINGS)
        g_ptr_array_add (
            self->warnings,
            gn_input_message (self->file, line->number,
                              _ ("The line does not fit its table, and was left out")));
      return;
    }
  /* The first partition of an AMD GPU has the power of the whole. */
  if (layout->partition >= 0 && g_ascii_strtoull (row->words[layout->partition], NULL, 10) > 0)
    return;
  read_clock (self, line, row);
  if (self->error == NULL)
    add_reading (self, line, row->words[layout->gpu],
                 layout->is_concise ? find_concise_power (row) : row->words[layout->power]);
}

/* "GPU[0] : Average Graphics Package Power (W): 43.0" of rocm-smi. */
static void
read_rocm_line (Reading *self, const GnLine *line, Words *words)
{
  char *gpu = words->words[0] + strlen ("GPU[");
  int unit = find_word (words, "(W):");

  gpu[strspn (gpu, G_CSET_DIGITS)] = '\0';
  if (unit > 0 && unit + 1 < words->n && find_word (words, "Package") > 0 &&
      find_word (words, "Max") < 0)
    add_reading (self, line, gpu, words->words[unit + 1]);
}

/* "TIMESTAMP: 1740686195", "GPU: 0" and "SOCKET_POWER: 20 W" of amd-smi metric. */
static void
read_amd_line (Reading *self, const GnLine *line, const char *key, const char *value)
{
  if (g_ascii_strcasecmp (key, "TIMESTAMP:") == 0)
    self->clock_s = gn_power_parse_stamp (value);
  else if (g_ascii_strcasecmp (key, "GPU:") == 0)
    g_strlcpy (self->gpu, value, sizeof self->gpu);
  else if (g_ascii_strcasecmp (key, "SOCKET_POWER:") == 0 && *self->gpu != '\0')
    add_reading (self, line, self->gpu, value);
}

/* Text that went through a web page may have spaces that do not break. Returns: @text */
static char *
unify_blanks (char *text)
{
  for (char *at = text; (at = strstr (at, "\u00a0")) != NULL;)
    memset (at, ' ', strlen ("\u00a0"));
  return text;
}

static void
read_line (Reading *self, const GnLine *line)
{
  char *text = g_strstrip (unify_blanks (line->text));
  gboolean is_comment = *text == '#';
  gboolean is_row = g_ascii_isdigit (*text) && self->layout.gpu >= 0;
  /* A row with a date of its own would pass for one. */
  gboolean may_be_stamp = strlen (text) < MAX_STAMP_LENGTH && !(is_row && self->layout.gpu > 0);
  double stamp = may_be_stamp ? gn_power_parse_stamp (text) : NAN;
  Words words;

  split (text + is_comment, &words);
  if (words.n == 0)
    return;
  if (!isnan (stamp))
    self->clock_s = stamp;
  else if (is_row)
    read_row (self, line, &words);
  else if (read_header (&words, &self->layout) || is_comment)
    return;
  else if (gn_text_starts_with (words.words[0], "GPU["))
    read_rocm_line (self, line, &words);
  else if (words.n > 1)
    read_amd_line (self, line, words.words[0], words.words[1]);
}

static Reading
reading_start (const char *file, GPtrArray *gpus, GPtrArray *warnings)
{
  return (Reading){ file, gpus, warnings, .layout.gpu = -1, .clock_s = NAN };
}

/* A job's output often holds a reading or two, which make no log of it. */
static GnMatch
rate (const Reading *self, gboolean is_dmon)
{
  GnMatch match = GN_MATCH_NO;

  for (guint i = 0; i < self->gpus->len; i++)
    {
      const GnPowerSeries *series = self->gpus->pdata[i];

      if (is_dmon || (series->is_timed && series->samples->len > 2))
        return GN_MATCH_YES;
      match = GN_MATCH_LOOSE;
    }
  return match;
}

static GnMatch
sniff (GnProbe *probe)
{
  g_autoptr (GPtrArray) gpus = NULL;
  g_autoptr (GPtrArray) warnings = NULL;
  g_autofree char *head = NULL;
  gboolean is_dmon = FALSE;
  Reading self;

  if (strcasestr (probe->head, "pwr") == NULL && strcasestr (probe->head, "power") == NULL)
    return GN_MATCH_NO;

  gpus = gn_power_gpus_new ();
  warnings = g_ptr_array_new_with_free_func (g_free);
  self = reading_start ("", gpus, warnings);
  head = g_strdup (probe->head);
  for (char *rest, *text = strtok_r (head, "\r\n", &rest); text != NULL && self.error == NULL;
       text = strtok_r (NULL, "\r\n", &rest))
    {
      gboolean is_comment = text[strspn (text, BLANKS)] == '#';

      if (g_utf8_validate (text, -1, NULL))
        read_line (&self, &(GnLine){ text });
      is_dmon |= is_comment && self.layout.gpu >= 0;
    }
  g_clear_error (&self.error);
  return rate (&self, is_dmon);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  GnEntry *file = job->files->pdata[0];
  g_autoptr (GnSource) source = gn_job_open (job, file);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GPtrArray) gpus = gn_power_gpus_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  Reading self = reading_start (file->name, gpus, warnings);
  GnLine line;

  while (self.error == NULL && gn_lines_next (lines, &line))
    {
      read_line (&self, &line);
      if (self.error != NULL && !line.ended)
        self.error->code = GN_INPUT_ERROR_CUT;
    }
  if (self.error == NULL)
    gn_lines_check (lines, &self.error);
  return gn_job_finish_power_log (job, gpus, warnings, self.error, error);
}

const GnReader gn_power_monitor_reader = {
  .id = "power-monitor",
  .title = N_ ("nvidia-smi dmon, amd-smi and rocm-smi"),
  .sniff = sniff,
  .read = read_job,
};
