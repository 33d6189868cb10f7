#include "config.h"

#include "readers/callgrind/gn-callgrind-groups.h"

#include <glib/gi18n.h>
#include <string.h>

#include "readers/common/gn-rank-files.h"

/* A file, as its hint "PART THREAD PROCESS" describes it. */
typedef struct
{
  guint32 part, thread; /* from 1, or 0 if it does not say */
  const char *process;  /* its id and command */
} Piece;

extern const GnReader gn_callgrind_reader;

const char *
gn_callgrind_find_line (const char *head, const char *start)
{
  for (const char *p = head; (p = strstr (p, start)) != NULL; p++)
    if (p == head || p[-1] == '\n' || p[-1] == '\r')
      return p + strlen (start);
  return NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
dup_header (const char *head, const char *key)
{
  const char *value = gn_callgrind_find_line (head, key);

  return value != NULL ? g_strstrip (g_strndup (value, strcspn (value, "\r\n"))) : NULL;
}

static guint32
read_number (const char *head, const char *key)
{
  g_autofree char *text = dup_header (head, key);

  return text != NULL ? (guint32) g_ascii_strtoull (text, NULL, 10) : 0;
}

char *
gn_callgrind_dup_hint (const char *head)
{
  g_autofree char *command = dup_header (head, "cmd:");
  guint32 pid = read_number (head, "pid:");

  if (pid == 0)
    return NULL;
  return g_strdup_printf ("%u %u %u %s", read_number (head, "part:"), read_number (head, "thread:"),
                          pid, command != NULL ? command : "");
}

static Piece
get_piece (const GnEntry *file)
{
  Piece piece = { 0 };
  char *end;

  if (file->hint == NULL)
    return piece;
  piece.part = (guint32) g_ascii_strtoull (file->hint, &end, 10);
  piece.thread = (guint32) g_ascii_strtoull (end, &end, 10);
  piece.process = end + 1;
  return piece;
}

/* Returns: (transfer full): the name of @file without the ".PART-THREAD" that Callgrind adds */
static char *
dup_stem (const GnEntry *file)
{
  Piece piece = get_piece (file);
  g_autofree char *thread = g_strdup_printf ("-%02u", piece.thread);
  g_autofree char *part = g_strdup_printf (".%u", piece.part);
  const char *const suffixes[] = { ".gz", thread, part };
  char *stem = g_strdup (file->name);

  for (gsize i = 0; i < G_N_ELEMENTS (suffixes); i++)
    if (g_str_has_suffix (stem, suffixes[i]))
      stem[strlen (stem) - strlen (suffixes[i])] = '\0';
  return stem;
}

static gboolean
repeats_a_piece (GPtrArray *members)
{
  g_autoptr (GHashTable) hints = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < members->len; i++)
    if (!g_hash_table_add (hints, ((GnEntry *) members->pdata[i])->hint))
      return TRUE;
  return FALSE;
}

/* @empty_files: by name. Callgrind makes the file of its last dump when it starts. */
static void
add_job (GnPlan *plan, GPtrArray *members, GHashTable *empty_files)
{
  GnEntry *first = g_ptr_array_index (members, 0);
  g_autofree char *stem = dup_stem (first);
  GnEntry *empty = g_hash_table_lookup (empty_files, stem);
  GnJob *job;

  if (members->len < 2 && empty == NULL)
    return;
  job = gn_plan_add_group (plan, &gn_callgrind_reader, stem, members);
  if (empty != NULL && empty->job == NULL)
    gn_job_claim (job, empty);
}

static void
group_processes (GnPlan *plan, GPtrArray *files, gboolean by_name, GHashTable *empty_files)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) processes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);
      g_autofree char *stem = NULL;
      g_autofree char *key = NULL;
      GPtrArray *members;

      if (file->reader != &gn_callgrind_reader || file->job != NULL || file->hint == NULL)
        continue;
      stem = by_name ? dup_stem (file) : NULL;
      key = g_strjoin ("\n", get_piece (file).process, stem, NULL);
      members = g_hash_table_lookup (by_key, key);
      if (members == NULL)
        {
          members = g_ptr_array_new ();
          g_ptr_array_add (processes, members);
          g_hash_table_insert (by_key, g_steal_pointer (&key), members);
        }
      g_ptr_array_add (members, file);
    }
  for (guint i = 0; i < processes->len; i++)
    if (!repeats_a_piece (processes->pdata[i]))
      add_job (plan, processes->pdata[i], empty_files);
}

void
gn_group_callgrind_files (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GHashTable) empty_files = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      if (file->children == NULL && file->problem != NULL && file->size == 0)
        g_hash_table_insert (empty_files, file->name, file);
    }
  group_processes (plan, files, FALSE, empty_files);
  /* In a container every run may have the same pid. Then only their names tell them apart. */
  group_processes (plan, files, TRUE, empty_files);
}

/* Only the last dump of a process has no number in its name. */
static gboolean
is_last_dump (const GnEntry *file)
{
  g_autofree char *pattern = g_strdup_printf ("\\.%u(-\\d+)?(\\.gz)?$", get_piece (file).part);
  g_autofree char *own_id = g_strdup_printf ("%u ", get_piece (file).part);

  return file->hint != NULL && (!g_regex_match_simple (pattern, file->name, G_REGEX_RAW, 0) ||
                                g_str_has_prefix (get_piece (file).process, own_id));
}

static void
set_portion (GnRun *run, GHashTable *parts, guint32 lowest, guint32 highest)
{
  g_autofree char *portion =
      lowest == highest
          ? g_strdup_printf ("%u", lowest)
          : g_strdup_printf ("%u in %u-%u", g_hash_table_size (parts), lowest, highest);

  gn_run_add_fact (run, GN_FACT_PORTION, portion);
}

void
gn_report_missing_parts (GnJob *job, GnRun *run)
{
  g_autoptr (GHashTable) parts = g_hash_table_new (NULL, NULL);
  Piece first = get_piece (job->files->pdata[0]);
  guint32 lowest = G_MAXUINT32, highest = 0, missing = 1;
  gboolean has_last = FALSE;

  for (guint i = 0; i < job->files->len; i++)
    {
      const GnEntry *file = g_ptr_array_index (job->files, i);

      /* Where each thread has a file, that of the process stays empty. */
      if (file->problem != NULL && first.thread == 0)
        gn_report_lost_file (run, file->problem);
      if (get_piece (file).part == 0)
        continue;
      has_last |= is_last_dump (file);
      lowest = MIN (lowest, get_piece (file).part);
      g_hash_table_add (parts, GUINT_TO_POINTER (get_piece (file).part));
      highest = MAX (highest, get_piece (file).part);
    }
  while (g_hash_table_contains (parts, GUINT_TO_POINTER (missing)))
    missing++;
  if (highest == 0 || (missing > highest && has_last))
    return;
  gn_run_warn (run, _ ("Part %u of this process is not among the files, so its costs are missing"),
               missing);
  set_portion (run, parts, lowest, highest);
}
