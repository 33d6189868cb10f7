#include "config.h"

#include "readers/perf/gn-perf-syntax.h"

#include <math.h>
#include <string.h>

#include "io/parsers/gn-number.h"

/* A command has at most 15 bytes, so the time or the event comes within this many words. */
#define MAX_WORDS 16
/* perf pads these fields, which tells them from other numbers. Both count the space before. */
#define PERIOD_WIDTH 11
#define ADDRESS_WIDTH 17

static const char *
end_of (GnPerfText word)
{
  return word.text + word.length;
}

static GnPerfText
take_word (const char *text)
{
  GnPerfText word = { text };

  while (*word.text == ' ' || *word.text == '\t')
    word.text++;
  while ((guchar) word.text[word.length] > ' ')
    word.length++;
  return word;
}

static gboolean
ends_in_colon (GnPerfText word)
{
  return word.length > 1 && word.text[word.length - 1] == ':';
}

static gboolean
parse_seconds (GnPerfText word, double *seconds)
{
  return ends_in_colon (word) && g_ascii_isdigit (*word.text) &&
         memchr (word.text, '.', word.length) != NULL &&
         gn_parse_double (word.text, word.length - 1, seconds);
}

static gboolean
parse_period (GnPerfText word, double *period)
{
  guint64 count;

  if (!gn_parse_uint64 (word.text, word.length, &count))
    return FALSE;
  *period = (double) count;
  return TRUE;
}

/* A task that has just ended has the id -1, which becomes that of the idle one. */
static const char *
take_id (const char *text, guint32 *id)
{
  guint64 number = 0;
  guint n_digits = gn_take_digits (text, &number);

  *id = (guint32) number;
  if (text[0] == '-' && text[1] == '1')
    return text + 2;
  return n_digits <= 9 ? text + n_digits : text;
}

static gboolean
parse_ids (GnPerfText word, GnPerfHeading *heading)
{
  guint32 pid = GN_NONE, tid;
  const char *end = take_id (word.text, &tid);

  if (end > word.text && *end == '/')
    {
      pid = tid;
      end = take_id (end + 1, &tid);
    }
  if (end != end_of (word))
    return FALSE;
  heading->pid = pid;
  heading->tid = tid;
  return TRUE;
}

static gboolean
is_cpu (GnPerfText word)
{
  return word.length > 2 && word.text[0] == '[' && word.text[word.length - 1] == ']';
}

/* A command may hold spaces and digits, so the ids are the last of @words that can be.
 * Returns: whether they, or at least a CPU, are there */
static gboolean
parse_task (const GnPerfText *words, guint n_words, GnPerfHeading *heading)
{
  guint n = n_words;

  while (n > 0 && !parse_ids (words[n - 1], heading))
    n--;
  if (n == 0)
    n = n_words + 1 - (n_words > 0 && is_cpu (words[n_words - 1]));
  if (n > 1)
    heading->command = (GnPerfText){ words[0].text, end_of (words[n - 2]) - words[0].text };
  return n <= n_words;
}

static void
parse_event (const char *text, const char *end, GnPerfHeading *heading)
{
  GnPerfText word = take_word (text);

  /* An address may be all digits too, but is padded further. */
  if (end_of (word) - text < ADDRESS_WIDTH || ends_in_colon (take_word (end_of (word))))
    if (parse_period (word, &heading->period))
      word = take_word (text = end_of (word));
  if (ends_in_colon (word))
    {
      heading->event = (GnPerfText){ word.text, word.length - 1 };
      text = end_of (word);
    }
  heading->rest = (GnPerfText){ text, end - text };
}

/* As "perf record --per-thread" gives: the ids, perhaps a period, and then the event or nothing. */
static gboolean
parse_timeless (const GnPerfText *words, guint n_words, const char *end, GnPerfHeading *heading)
{
  guint n = MIN (n_words, 1);
  double period;

  while (n < n_words && !(ends_in_colon (words[n]) &&
                          (g_ascii_isdigit (end_of (words[n - 1])[-1]) || is_cpu (words[n - 1]))))
    n++;
  if (n > 1 && end_of (words[n - 1]) - end_of (words[n - 2]) >= PERIOD_WIDTH &&
      parse_period (words[n - 1], &period))
    n--;
  if (n == 0 || !(is_cpu (words[n - 1]) || parse_ids (words[n - 1], heading)))
    return FALSE;
  parse_event (end_of (words[n - 1]), end, heading);
  return parse_task (words, n, heading);
}

gboolean
gn_perf_parse_heading (const char *line, gsize length, GnPerfHeading *heading)
{
  GnPerfText words[MAX_WORDS];
  guint n = 0;

  *heading = (GnPerfHeading){ .pid = GN_NONE, .tid = GN_NONE, .seconds = NAN, .period = NAN };
  for (GnPerfText word = take_word (line); word.length > 0 && n < MAX_WORDS;
       word = take_word (end_of (word)))
    {
      if (parse_seconds (word, &heading->seconds))
        {
          parse_task (words, n, heading);
          parse_event (end_of (word), line + length, heading);
          return TRUE;
        }
      words[n++] = word;
    }
  return parse_timeless (words, n, line + length, heading);
}

/* Symbols and paths hold parentheses too. Returns: (nullable): the one that the last byte closes */
static const char *
find_opening (const char *start, const char *end)
{
  const char *open = memrchr (start, '(', end - start);
  guint depth = 0;

  if (open == NULL || memchr (open, ')', end - 1 - open) == NULL)
    return open;
  for (open = end - 1; open > start; open--)
    if ((depth += (*open == ')') - (*open == '(')) == 0)
      return open;
  return NULL;
}

/* Fields such as registers may follow the module. Returns: where it ends, or @end without one */
static const char *
find_end_of_module (const char *start, const char *end)
{
  for (const char *open = start; (open = strstr (open, " (")) != NULL; open++)
    if (open[2] == '/' || open[2] == '[')
      return strchr (open, ')') != NULL ? strchr (open, ')') + 1 : end;
  return end;
}

static const char *
strip_offset (const char *start, const char *end)
{
  const char *digits = end;

  while (digits > start && g_ascii_isxdigit (digits[-1]))
    digits--;
  return digits - start > 3 && memcmp (digits - 3, "+0x", 3) == 0 ? digits - 3 : end;
}

gboolean
gn_perf_parse_frame (const char *line, gsize length, GnPerfFrame *frame)
{
  const char *address = line + strspn (line, " \t"), *start = address, *end = line + length, *open;

  while (g_ascii_isxdigit (*start))
    start++;
  if (start == address || (*start != ' ' && *start != '\0'))
    return FALSE;
  while (end[-1] == ' ')
    end--;
  if (end[-1] != ')')
    end = find_end_of_module (start, end);

  *frame = (GnPerfFrame){ 0 };
  if (end[-1] == ')' && (open = find_opening (start, end)) != NULL && open[-1] == ' ')
    {
      frame->module = (GnPerfText){ open + 1, end - open - 2 };
      end = open - 1;
    }
  while (start < end && *start == ' ')
    start++;
  frame->symbol = (GnPerfText){ start, strip_offset (start, end) - start };
  return TRUE;
}

static gboolean
is_address (GnPerfText word)
{
  for (gsize i = 0; i < word.length; i++)
    if (!g_ascii_isxdigit (word.text[i]))
      return FALSE;
  return word.length < ADDRESS_WIDTH;
}

gboolean
gn_perf_find_frame (const GnPerfHeading *heading, GnPerfFrame *frame)
{
  const char *previous = heading->rest.text, *end = end_of (heading->rest), *found = NULL;
  GnPerfText first = take_word (previous);

  /* The address of the data, if it is printed, comes before that of the code. */
  for (GnPerfText word = first; word.length > 0; word = take_word (previous = end_of (word)))
    if (is_address (word) && (word.text == first.text || end_of (word) - previous >= ADDRESS_WIDTH))
      found = word.text;
  return found != NULL && gn_perf_parse_frame (found, end - found, frame) &&
         (found == first.text || frame->module.length > 0);
}

gboolean
gn_perf_is_side_record (const GnPerfHeading *heading)
{
  return g_str_has_prefix (heading->event.length > 0 ? heading->event.text
                                                     : take_word (heading->rest.text).text,
                           "PERF_RECORD_");
}
