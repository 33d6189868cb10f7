/* The time.yaml of BigDFT and other programs built on Futile; see docs/formats/futile.md.
 *
 * Futile prints YAML without a YAML library, and a job can die at any byte. So the text is split
 * into documents and top-level sections here, mended line by line, and parsed one section at a
 * time: a fault costs only its own section.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-lines.h"
#include "model/gn-text.h"
#include "readers/futile/gn-futile-run.h"

typedef struct
{
  GnJob *job;
  GnFutileRun *run;
  char *first_fault; /* of documents that gave no run */

  GString *section; /* mended */
  guint64 section_line;
  gsize section_indent;
  gsize piece_start; /* in it, of a line without an ending; else 0 */
  GnFutileStyle style;
} Splitter;

static const char *
skip_spaces (const char *text)
{
  while (*text == ' ' || *text == '\t')
    text++;
  return text;
}

/* Returns: (nullable): what follows "@key:" at the start of @text */
static const char *
after_key (const char *text, const char *key)
{
  if (!gn_text_starts_with (text, key))
    return NULL;
  text = skip_spaces (text + strlen (key));
  return *text == ':' ? skip_spaces (text + 1) : NULL;
}

/* Returns: whether a line of @head, which need not be whole, has that key and no value beside it */
static gboolean
has_block (const char *head, const char *key)
{
  for (const char *line = head; *line != '\0'; line += strspn (line, "\r\n"))
    {
      const char *rest = after_key (skip_spaces (line), key);

      if (rest != NULL && strchr ("#{\r\n", *rest) != NULL)
        return TRUE;
      line += strcspn (line, "\r\n");
    }
  return FALSE;
}

static GnMatch
sniff (GnProbe *probe)
{
  const char *head = probe->head;

  if (has_block (head, "Classes"))
    return strstr (head, "Time (s)") != NULL || strcasestr (head, "Total") != NULL ? GN_MATCH_YES
                                                                                   : GN_MATCH_LOOSE;
  /* A library that sorts keys puts the categories first. */
  if (has_block (head, GN_FUTILE_TREE_KEY) ||
      (has_block (head, "Categories") && strstr (head, " Class:") != NULL &&
       strstr (head, " Data:") != NULL))
    return GN_MATCH_YES;

  /* This is all that a job leaves if it is killed early, and only the name suggests whose it is. */
  if (probe->is_whole && g_str_has_prefix (head, "---") &&
      (strspn (head, "- \r\n") == probe->length || strstr (head, "% ,  Time (s)") != NULL))
    return g_str_has_prefix (probe->basename, "time") ? GN_MATCH_YES : GN_MATCH_LOOSE;
  return GN_MATCH_NO;
}

static void
parse_section (Splitter *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GnYaml) yaml = NULL;

  if (self->section->len == 0)
    return;

  yaml = gn_yaml_parse (self->section->str, self->section->len, self->job->source,
                        self->section_line, &error);
  /* A piece of a last line must not cost the lines before it. */
  if (yaml == NULL && self->piece_start > 0)
    yaml = gn_yaml_parse (self->section->str, self->piece_start, self->job->source,
                          self->section_line, NULL);
  if (yaml == NULL)
    gn_futile_run_lose_section (self->run, error,
                                has_block (self->section->str, "Classes") ||
                                    has_block (self->section->str, GN_FUTILE_TREE_KEY));
  else
    for (const GnYamlNode *node = gn_yaml_first (gn_yaml_get_root (yaml), GN_YAML_MAPPING);
         node != NULL; node = node->next)
      gn_futile_run_add_section (self->run, node, &self->style);
  g_string_truncate (self->section, 0);
}

static void
end_document (Splitter *self)
{
  GPtrArray *warnings = gn_run_get_warnings (self->run->run);

  parse_section (self);
  gn_futile_run_finish (self->run);
  if (self->first_fault == NULL && warnings->len > 0)
    self->first_fault = g_strdup (g_ptr_array_index (warnings, 0));
  gn_futile_run_free (self->run);
  self->run = gn_futile_run_new (self->job);
}

static void
start_section (Splitter *self, const GnLine *line, gsize indent)
{
  parse_section (self);
  self->section_line = line->number;
  self->section_indent = indent;
  self->style.is_indented = indent > 0;
  if (strcasestr (line->text, "per MPI") != NULL)
    self->style.load_kind = GN_LOADS_PER_RANK;
  else
    self->style.load_kind =
        strcasestr (line->text, "Max, Min") != NULL ? GN_LOADS_MAX_MIN : GN_LOADS_NONE;
}

/* Fortran fills a field with stars when a number does not fit, which YAML takes for an alias. A
 * leading "~" makes it plain text that stands for an unknown number. */
static void
mend_stars (char *text)
{
  for (char *stars = strstr (text, "**"); stars != NULL; stars = strstr (stars, "**"))
    {
      if (stars == text || strchr (" [,", stars[-1]) != NULL)
        *stars = '~';
      stars += 1 + strspn (stars + 1, "*");
    }
}

/* Futile never quotes. Returns: whether YAML would take part of this free text for syntax */
static gboolean
needs_quotes (const char *text, gsize length)
{
  if (length == 0 || *text == '"' || *text == '\'' || (strchr ("|>", *text) != NULL && length <= 3))
    return FALSE;
  return strchr ("[]{}&*!|>%@`#,", *text) != NULL || text[length - 1] == ':' ||
         (strchr ("-?", *text) != NULL && text[1] == ' ') ||
         memmem (text, length, ": ", 2) != NULL || memmem (text, length, " #", 2) != NULL;
}

/* Appends @line, with the text from @start to @end quoted if need be. */
static void
append_with_free_text (GString *out, const char *line, const char *start, const char *end)
{
  while (end > start && end[-1] == ' ')
    end--;
  if (!needs_quotes (start, end - start))
    {
      g_string_append (out, line);
      return;
    }
  g_string_append_len (out, line, start - line);
  g_string_append_c (out, '\'');
  for (const char *p = start; p < end; p++)
    g_string_append_len (out, *p == '\'' ? "''" : p, *p == '\'' ? 2 : 1);
  g_string_append_c (out, '\'');
  g_string_append (out, end);
}

static void
append_mended (GString *out, const GnLine *line, const char *start)
{
  const char *info = after_key (start, "Info");
  const char *name_end = start[0] == '-' && start[1] == ' ' ? g_strrstr (start, ": [") : NULL;

  if (info != NULL && (*info != '[' || info[1] != ' '))
    append_with_free_text (out, line->text, info, line->text + line->length);
  else if (name_end != NULL && start[2] != '{')
    {
      mend_stars ((char *) name_end);
      append_with_free_text (out, line->text, skip_spaces (start + 1), name_end);
    }
  /* At profiling depth 0, the tree is a value without a key. */
  else if (!g_str_has_prefix (start, ": null"))
    {
      mend_stars (line->text);
      g_string_append_len (out, line->text, line->length);
    }
  g_string_append_c (out, '\n');
}

static void
add_line (Splitter *self, const GnLine *line)
{
  const char *start = skip_spaces (line->text);
  gsize indent = start - line->text;
  gboolean is_first = self->section->len == 0;

  /* Even a piece of a key starts a section, lest the section before it be lost with it. */
  if (strchr ("-#:", *start) == NULL &&
      (is_first ? strchr (start, ':') != NULL
                : indent <= self->section_indent || (!line->ended && indent <= 1)))
    start_section (self, line, indent);
  /* gn_yaml_parse() will refuse a section that has grown too long. */
  else if (is_first || self->section->len > GN_MAX_TEXT_SIZE)
    return;
  self->piece_start = line->ended ? 0 : self->section->len;
  append_mended (self->section, line, start);
}

/* Returns: whether @line ends a document. A job that is run again appends its "---" to whatever
 * the killed one left of its last line, and then that piece is what remains of @line. */
static gboolean
take_document_mark (GnLine *line)
{
  const char *text = line->text;

  if ((g_str_has_prefix (text, "---") || g_str_has_prefix (text, "...")) &&
      (text[3] == '\0' || text[3] == ' '))
    line->length = 0;
  else if (line->length > 3 && strcmp (text + line->length - 3, "---") == 0 &&
           text[line->length - 4] != '-' && strchr (text, '#') == NULL &&
           after_key (skip_spaces (text), "Info") == NULL)
    line->length -= 3;
  else
    return FALSE;
  line->text[line->length] = '\0';
  return TRUE;
}

/* Returns: the number of the last line if it has text but no ending, else 0 */
static guint64
split (Splitter *self, GnLines *lines)
{
  guint64 open_line = 0;
  GnLine line;

  while (gn_lines_next (lines, &line))
    {
      gboolean ends_document = take_document_mark (&line);

      if (!line.ended && *skip_spaces (line.text) != '\0')
        open_line = line.number;
      add_line (self, &line);
      if (ends_document)
        end_document (self);
    }
  end_document (self);
  return open_line;
}

static gboolean
has_timings (GnJob *job)
{
  for (guint i = 0; i < job->runs->len; i++)
    if (gn_run_get_breakdown (g_ptr_array_index (job->runs, i)) != NULL ||
        gn_run_get_call_tree (g_ptr_array_index (job->runs, i)) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GString) section = g_string_new (NULL);
  Splitter self = { .job = job, .run = gn_futile_run_new (job), .section = section };
  guint64 open_line = split (&self, lines);
  g_autofree char *first_fault = self.first_fault;
  g_autoptr (GError) problem = NULL;
  GnRun *last_run;

  gn_futile_run_free (self.run);
  if (gn_lines_check (lines, &problem) && open_line > 0)
    gn_input_fail (&problem, GN_INPUT_ERROR_CUT, job->source, open_line,
                   _ ("The last line has no ending, so the file may be cut short"));

  if (problem != NULL && (!has_timings (job) || !gn_error_is_cut (problem)))
    return gn_check_failure (problem, error);
  if (!has_timings (job) && first_fault != NULL)
    {
      g_set_error_literal (error, GN_INPUT_ERROR, GN_INPUT_ERROR_MALFORMED, first_fault);
      return FALSE;
    }
  if (!has_timings (job))
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, job->source, 0,
                          _ ("There are no timings: the job stopped before it had written any"));
  if (problem == NULL)
    return TRUE;
  last_run = g_ptr_array_index (job->runs, job->runs->len - 1);
  gn_run_warn (last_run, "%s", problem->message);
  /* The timestamp is the last line of a run, so a cut in or after it costs that run nothing. */
  if (gn_run_get_date (last_run) == NULL)
    gn_run_set_unfinished (last_run);
  return TRUE;
}

const GnReader gn_futile_reader = {
  .id = "futile",
  .title = N_ ("BigDFT and Futile time.yaml"),
  .sniff = sniff,
  .read = read_job,
};
