/* Folded stacks: lines of "root;child;leaf WEIGHT", as the FlameGraph scripts write them.
 * The weight is exclusive. There are no calls, ranks or unit.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "readers/common/gn-tree-draft.h"

#define MAX_PROBED_LINES 200
#define MAX_PROBED_BYTES (1024 * 1024)

typedef enum
{
  LINE_IDLE,
  LINE_INVALID,
  LINE_STACK,
} LineKind;

typedef struct
{
  gsize end; /* of its name in the line */
  guint32 node;
} Frame;

/* The previous stack. Neighbouring lines mostly start alike, which spares looking that part up. */
typedef struct
{
  GString *text;
  GArray *frames;
} Stack;

static gboolean
is_blank (char c)
{
  return c == ' ' || c == '\t';
}

/* Shortens a line that is a stack to its frames. */
static LineKind
split_line (GnLine *line, double *weight)
{
  const char *text = line->text;
  gsize end = line->length, start;

  while (end > 0 && is_blank (text[end - 1]))
    end--;
  if (end == 0 || (text[0] == '#' && is_blank (text[1])))
    return LINE_IDLE;

  for (start = end; start > 0 && !is_blank (text[start - 1]);)
    start--;
  line->length = start > 0 ? start - 1 : 0;
  if (line->length > 0 && gn_parse_double (text + start, end - start, weight) && isfinite (*weight))
    return LINE_STACK;
  return text[0] == '#' || g_str_has_prefix (text, "//") ? LINE_IDLE : LINE_INVALID;
}

static GnMatch
sniff (GnProbe *probe)
{
  return strlen (probe->head) == probe->length ? GN_MATCH_MAYBE : GN_MATCH_NO;
}

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnLines) lines = gn_lines_new (source);
  guint counts[LINE_STACK + 1] = { 0 }, n_nested = 0, n_spaced = 0, n_title_lines = 0;
  gsize n_bytes = 0;
  GnLine line;
  double weight;

  while (n_bytes < MAX_PROBED_BYTES && gn_lines_next (lines, &line) &&
         line.number <= MAX_PROBED_LINES)
    {
      LineKind kind;

      n_bytes += line.length;
      kind = split_line (&line, &weight);
      counts[kind]++;
      if (counts[LINE_STACK] == 0)
        n_title_lines = MIN (counts[LINE_INVALID], GN_MAX_TITLE_LINES);
      n_nested += kind == LINE_STACK && memchr (line.text, ';', line.length) != NULL;
      n_spaced += kind == LINE_STACK && memchr (line.text, ' ', line.length) != NULL;
    }

  if (n_nested > 0 && 2 * n_nested >= counts[LINE_STACK] &&
      counts[LINE_STACK] >= 3 * counts[LINE_INVALID])
    return GN_MATCH_YES;
  if (n_nested > 0 && counts[LINE_STACK] >= counts[LINE_INVALID] - n_title_lines)
    return GN_MATCH_LOOSE;
  /* Roots alone, as a flat profile gives. A line or two of words and a number are rather a log. */
  if (counts[LINE_INVALID] == 0 && counts[LINE_STACK] >= (n_spaced > 0 ? 3 : 1))
    return GN_MATCH_LOOSE;
  return GN_MATCH_NO;
}

static gsize
count_common_bytes (const char *a, const char *b, gsize length)
{
  gsize n = 0;

  while (n + 8 <= length && memcmp (a + n, b + n, 8) == 0)
    n += 8;
  while (n < length && a[n] == b[n])
    n++;
  return n;
}

/* Returns: the node of the stack in @line, which becomes the @previous one */
static guint32
find_node (GnTreeDraft *draft, Stack *previous, const GnLine *line)
{
  GArray *frames = previous->frames;
  gsize common =
      count_common_bytes (previous->text->str, line->text, MIN (previous->text->len, line->length));
  guint n_kept = frames->len;
  Frame frame = { 0, GN_TREE_TOP };
  gsize start = 0;

  while (n_kept > 0 && g_array_index (frames, Frame, n_kept - 1).end >= common)
    n_kept--;
  g_array_set_size (frames, n_kept);
  if (n_kept > 0)
    {
      frame = g_array_index (frames, Frame, n_kept - 1);
      start = frame.end + 1;
    }

  for (; start <= line->length; start = frame.end + 1)
    {
      const char *name = line->text + start;
      const char *end = memchr (name, ';', line->length - start);

      frame.end = end != NULL ? (gsize) (end - line->text) : line->length;
      frame.node = gn_tree_draft_child (
          draft, frame.node, gn_tree_draft_intern (draft, name, (gssize) (frame.end - start)));
      g_array_append_val (frames, frame);
    }

  g_string_append_len (g_string_truncate (previous->text, common), line->text + common,
                       (gssize) (line->length - common));
  return frame.node;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  guint metric =
      gn_tree_draft_metric (draft, &(GnMetricInfo){ "samples", .given = GN_GIVEN_EXCLUSIVE });
  guint32 location = gn_tree_draft_location (draft, 0, GN_NONE);
  guint64 first_skipped = 0;
  guint n_skipped = 0;
  GError *failure = NULL;
  GnLine line;

  while (gn_lines_next (lines, &line) && (line.ended || !gn_source_is_cut (source)))
    {
      double weight;
      LineKind kind = split_line (&line, &weight);

      if (kind == LINE_STACK)
        gn_tree_draft_add (draft, metric, location,
                           find_node (draft, &(Stack){ text, frames }, &line), weight, NAN);
      else if (kind == LINE_INVALID && !line.ended)
        gn_line_fail (&line, gn_source_get_name (source), "", &failure);
      else if (kind == LINE_INVALID && n_skipped++ == 0)
        first_skipped = line.number;
    }

  if (n_skipped > 0)
    gn_run_warn_at (draft->run, job->source, first_skipped,
                    ngettext ("%u line does not end in a number, and was skipped",
                              "%u lines do not end in a number, and were skipped", n_skipped),
                    n_skipped);
  if (failure == NULL)
    gn_lines_check (lines, &failure);
  return gn_tree_draft_accept_cut (draft, failure, error) && gn_tree_draft_finish (draft, error);
}

const GnReader gn_folded_reader = {
  .id = "folded",
  .title = N_ ("folded stacks"),
  .sniff = sniff,
  .confirm = confirm,
  .read = read_job,
};
