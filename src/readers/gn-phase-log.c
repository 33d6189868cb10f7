#include "config.h"

#include "readers/gn-phase-log.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/gn-lines.h"
#include "io/gn-number.h"
#include "model/gn-offload.h"

#define SERIES_PREFIX "prof_res_"
#define SIZE_KEY "data_size"

typedef enum
{
  LINE_OTHER,
  LINE_SIZE,
  LINE_TIME,
  LINE_BAD_TIME,
  LINE_SUCCESS,
  LINE_FAILURE,
} LineKind;

typedef struct
{
  const char *phase;
  double seconds;
  gsize n_decimals;
  guint64 size;
} Fields;

/* What a size's lines have told so far. */
typedef struct
{
  GnPhaseSample *sample;
  GArray *sums; /* long double, by phase: keeps a mean of decimals right to 15 digits */
  guint n_failed, n_bad;
  guint64 first_bad;
} Tally;

typedef struct
{
  const char *name;
  GArray *tallies;
  guint64 named_size, size;
  gsize n_decimals;      /* of the last time */
  gboolean has_verdicts; /* its repeats end by saying whether they passed */
  guint64 open_repeat;   /* the first line of one that has not said so yet, or 0 */
} Log;

GnPhaseSample *
gn_phase_sample_new (guint64 size)
{
  GnPhaseSample *self = g_new (GnPhaseSample, 1);

  *self = (GnPhaseSample){ gn_breakdown_new (0), g_ptr_array_new_with_free_func (g_free) };
  gn_breakdown_set_size (self->breakdown, size);
  return self;
}

GnCounter *
gn_phase_sample_get_counter (GnPhaseSample *self)
{
  return gn_breakdown_ensure_counter (self->breakdown, GN_OFFLOAD_COUNTER);
}

void
gn_phase_sample_free (gpointer data)
{
  GnPhaseSample *self = data;

  g_object_unref (self->breakdown);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

static gboolean
starts_with (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0;
}

static gboolean
names_version (const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return strstr (lower, "version") != NULL;
}

/* A phase of another name must have a fraction, or "devices: 2" would be one. */
static LineKind
parse_time (const char *name, char *value, Fields *fields)
{
  const GnPhase *phase = gn_phase_find (name);
  const char *point = strchr (g_strdelimit (value, ",", '.'), '.');
  gsize length = strlen (value) - (g_str_has_suffix (value, " s") ? 2 : 0);
  gboolean is_number = gn_parse_double (value, length, &fields->seconds);

  if (phase == NULL &&
      (*name == '\0' || !is_number || strpbrk (value, ".eE") == NULL || names_version (name)))
    return LINE_OTHER;

  fields->phase = phase != NULL ? phase->name : name;
  fields->n_decimals = point != NULL ? strspn (point + 1, "0123456789") : 0;
  return is_number && isfinite (fields->seconds) && !signbit (fields->seconds) ? LINE_TIME
                                                                               : LINE_BAD_TIME;
}

/* Changes @text, which @fields then points into. */
static LineKind
parse_line (char *text, Fields *fields)
{
  char *sign = strpbrk (g_strstrip (text), ":=");
  char *value;

  if (starts_with (text, "Test failed"))
    return LINE_FAILURE;
  if (starts_with (text, "Test passed"))
    return LINE_SUCCESS;
  if (sign == NULL || (*sign == '=' && !starts_with (text, SIZE_KEY)))
    return LINE_OTHER;

  *sign = '\0';
  value = g_strchug (sign + 1);
  if (g_ascii_strcasecmp (g_strchomp (text), SIZE_KEY) != 0)
    return parse_time (text, value, fields);
  fields->size = gn_payload_parse (value);
  return LINE_SIZE;
}

gboolean
gn_phase_log_is_of_series (const char *basename)
{
  return starts_with (basename, SERIES_PREFIX);
}

gboolean
gn_phase_log_sniff (const char *head, const char *basename)
{
  g_auto (GStrv) lines = NULL;
  g_autofree char *lower = g_ascii_strdown (basename, -1);
  gboolean is_named = g_str_has_suffix (lower, ".stat") || g_str_has_suffix (lower, ".stat.gz");
  gboolean has_size = FALSE, has_time = FALSE;

  lines = g_strsplit_set (head, "\r\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      Fields fields = { 0 };
      LineKind kind = parse_line (lines[i], &fields);

      has_size |= kind == LINE_SIZE && fields.size > 0;
      has_time |= kind == LINE_TIME;
      if (kind == LINE_TIME && fields.n_decimals == 9 && gn_phase_find (fields.phase) != NULL)
        return TRUE;
    }
  return has_size + has_time + is_named >= 2;
}

static guint64
size_from_name (const char *basename)
{
  const char *start = strrchr (basename, '_');
  g_autofree char *label = start != NULL ? g_strndup (start + 1, strcspn (start + 1, ".")) : NULL;

  return label != NULL && gn_phase_log_is_of_series (basename) ? gn_payload_parse (label) : 0;
}

static Tally *
ensure_tally (Log *self)
{
  Tally tally = { 0 };

  for (guint i = self->tallies->len; i-- > 0;)
    if (gn_breakdown_get_size (g_array_index (self->tallies, Tally, i).sample->breakdown) ==
        self->size)
      return &g_array_index (self->tallies, Tally, i);

  tally.sample = gn_phase_sample_new (self->size);
  tally.sums = g_array_new (FALSE, TRUE, sizeof (long double));
  g_array_append_val (self->tallies, tally);
  return &g_array_index (self->tallies, Tally, self->tallies->len - 1);
}

static void
clear_tally (gpointer data)
{
  Tally *tally = data;

  g_clear_pointer (&tally->sample, gn_phase_sample_free);
  g_array_unref (tally->sums);
}

/* Until finish_tally(), a share's stddev holds its sum of squared deviations. */
static void
add_time (Tally *tally, const char *phase, double seconds)
{
  GnCounter *counter = gn_phase_sample_get_counter (tally->sample);
  GnShare *share = gn_counter_ensure_share (counter, phase);
  double before = share->seconds;
  long double *sum;
  guint index = 0;

  g_ptr_array_find (counter->shares, share, &index);
  g_array_set_size (tally->sums, counter->shares->len);
  sum = &g_array_index (tally->sums, long double, index);
  *sum += seconds;

  share->repeats++;
  share->seconds = (double) (*sum / share->repeats);
  share->stddev =
      share->repeats == 1 ? 0 : share->stddev + (seconds - before) * (seconds - share->seconds);
  share->min = fmin (share->min, seconds);
  share->max = fmax (share->max, seconds);
}

static gboolean
read_line (Log *self, GnLine *line, GError **error)
{
  Fields fields = { 0 };
  LineKind kind = parse_line (line->text, &fields);
  Tally *tally;

  if (kind == LINE_SIZE)
    {
      self->size = fields.size > 0 ? fields.size : self->named_size;
      self->open_repeat = line->number;
    }
  else if (kind == LINE_SUCCESS || kind == LINE_FAILURE)
    {
      self->has_verdicts = TRUE;
      self->open_repeat = 0;
    }
  if (kind == LINE_SIZE || kind == LINE_SUCCESS || kind == LINE_OTHER)
    return TRUE;

  tally = ensure_tally (self);
  if (kind == LINE_FAILURE)
    tally->n_failed++;
  /* A file that was cut in mid-number ends with fewer digits than the line before. */
  else if (kind == LINE_TIME && (line->ended || fields.n_decimals >= self->n_decimals))
    {
      add_time (tally, fields.phase, fields.seconds);
      self->n_decimals = fields.n_decimals;
    }
  else
    {
      if (tally->n_bad++ == 0)
        tally->first_bad = line->number;
      tally->sample->is_unfinished |= !line->ended;
    }

  if (tally->sums->len <= GN_MAX_PHASES && self->tallies->len <= GN_MAX_PAYLOAD_SIZES)
    return TRUE;
  return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->name, line->number,
                        _ ("There are more than %d phases or %d sizes"), GN_MAX_PHASES,
                        GN_MAX_PAYLOAD_SIZES);
}

/* @cause: (transfer full) */
static void
warn (Log *self, Tally *tally, guint64 line, char *cause)
{
  g_ptr_array_add (tally->sample->warnings, gn_input_message (self->name, line, cause));
  g_free (cause);
}

static void
finish_tally (Log *self, Tally *tally)
{
  GPtrArray *shares = gn_phase_sample_get_counter (tally->sample)->shares;
  guint fewest = G_MAXUINT, most = 0;

  for (guint i = 0; i < shares->len; i++)
    {
      GnShare *share = g_ptr_array_index (shares, i);

      share->stddev =
          share->repeats > 1 ? sqrt (fmax (share->stddev, 0) / (share->repeats - 1)) : NAN;
      fewest = MIN (fewest, share->repeats);
      most = MAX (most, share->repeats);
    }

  if (self->has_verdicts && self->open_repeat > 0 && !tally->sample->is_unfinished &&
      gn_breakdown_get_size (tally->sample->breakdown) == self->size)
    {
      tally->sample->is_unfinished = TRUE;
      warn (self, tally, self->open_repeat,
            g_strdup (_ ("The run is unfinished: the log ends inside this repeat")));
    }
  if (tally->n_bad > 0)
    warn (self, tally, tally->first_bad,
          g_strdup_printf (
              ngettext ("%u time is negative, cut short or no number, and is left out",
                        "%u times are negative, cut short or no numbers, and are left out",
                        tally->n_bad),
              tally->n_bad));
  if (tally->n_failed > 0)
    warn (self, tally, 0,
          g_strdup_printf (ngettext ("%u repeat failed; the phases that it finished count",
                                     "%u repeats failed; the phases that they finished count",
                                     tally->n_failed),
                           tally->n_failed));
  if (fewest < most)
    warn (self, tally, 0,
          g_strdup_printf (_ ("The phases have from %u to %u times; each is averaged over its own"),
                           fewest, most));
}

gboolean
gn_phase_log_read (GnSource *source, const char *basename, GPtrArray *samples, GError **error)
{
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GArray) tallies = g_array_new (FALSE, FALSE, sizeof (Tally));
  guint64 size = size_from_name (basename);
  Log log = { gn_source_get_name (source), tallies, size, size };
  guint n_before = samples->len;
  guint n_empty = 0;
  GnLine line;

  g_array_set_clear_func (tallies, clear_tally);
  while (gn_lines_next (lines, &line))
    if (!read_line (&log, &line, error))
      return FALSE;
  if (!gn_lines_check (lines, error))
    return FALSE;

  for (guint i = 0; i < tallies->len; i++)
    {
      Tally *tally = &g_array_index (tallies, Tally, i);

      finish_tally (&log, tally);
      if (tally->sums->len > 0)
        g_ptr_array_add (samples, g_steal_pointer (&tally->sample));
      else
        n_empty++;
    }
  if (samples->len == n_before)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, log.name,
                          tallies->len > 0 ? g_array_index (tallies, Tally, 0).first_bad : 0,
                          _ ("No line gives a phase and its seconds; did every repeat fail?"));
  if (n_empty > 0)
    g_ptr_array_add (
        ((GnPhaseSample *) samples->pdata[n_before])->warnings,
        gn_input_message (log.name, 0, _ ("Sizes at which every repeat failed are left out")));
  return TRUE;
}
