#include "config.h"

#include "analysis/compare/gn-find-repeats.h"

#include <string.h>

#include "analysis/compare/gn-repeats.h"
#include "analysis/gpu/gn-kernel-matrix.h"
#include "model/tree/gn-call-tree.h"

#define SEPARATORS "-_. #"
/* Nobody types a setting with more decimals. */
#define MAX_SETTING_DECIMALS 3

/* A number in a path that may count repeats. */
typedef struct
{
  char *pattern; /* the path without it */
  guint64 number;
  gboolean is_named; /* a word such as "run" says that it does */
} Counter;

static void
clear_counter (gpointer data)
{
  g_free (((Counter *) data)->pattern);
}

static const char *const repeat_words[] = {
  "r", "rep", "repeat", "repetition", "replica", "run", "trial", "try", NULL,
};

/* Settings that count up from 1 too, and that a file need not record. */
static const char *const setting_words[] = {
  "batch",  "core",   "cpu",  "device", "gpu", "level",   "mpi",  "n",
  "ngpu",   "node",   "np",   "omp",    "opt", "proc",    "rank", "size",
  "socket", "stream", "task", "thread", "v",   "version", NULL,
};

/* In any letter case, and in the plural. */
static gboolean
is_among (const char *const *words, const char *word, gsize length)
{
  g_autofree char *lower = g_ascii_strdown (word, (gssize) length);

  if (length > 1 && lower[length - 1] == 's')
    lower[length - 1] = '\0';
  return g_strv_contains (words, lower);
}

/* "v2" and "O3" count no repeats, nor do the folder "grid-2" and the file "gpus-2.json".
 * The file "time-2.yaml" may.
 * Returns: (transfer full) (element-type Counter) */
static GArray *
list_counters (const char *path)
{
  GArray *counters = g_array_new (FALSE, FALSE, sizeof (Counter));

  g_array_set_clear_func (counters, clear_counter);
  for (const char *digits = path, *rest; *(digits += strcspn (digits, G_CSET_DIGITS)) != '\0';
       digits = rest)
    {
      const char *word_end = digits - (digits > path && strchr (SEPARATORS, digits[-1]) != NULL);
      const char *word = word_end;
      Counter counter = { .number = g_ascii_strtoull (digits, NULL, 10) };
      gboolean is_whole_name, ends_file_name;

      rest = digits + strspn (digits, G_CSET_DIGITS);
      while (word > path && g_ascii_isalpha (word[-1]))
        word--;
      counter.is_named = is_among (repeat_words, word, word_end - word);
      is_whole_name = (digits == path || digits[-1] == '/') && strchr ("./", *rest) != NULL;
      ends_file_name = word_end < digits && strchr (rest, '/') == NULL &&
                       (*rest == '\0' || (*rest == '.' && !g_ascii_isdigit (rest[1])));
      if ((!counter.is_named && !is_whole_name && !ends_file_name) ||
          is_among (setting_words, word, word_end - word))
        continue;
      counter.pattern = g_strdup_printf ("%.*s\n%s", (int) (digits - path), path, rest);
      g_array_append_val (counters, counter);
    }
  return counters;
}

/* Sizes and numbers of cores leave gaps. @numbers: a set of guint64 */
static gboolean
counts_up (GHashTable *numbers)
{
  guint64 first = !g_hash_table_contains (numbers, &(guint64){ 0 });

  for (guint64 number = first; number < first + g_hash_table_size (numbers); number++)
    if (!g_hash_table_contains (numbers, &number))
      return FALSE;
  return g_hash_table_size (numbers) > 1;
}

/* Returns: (transfer full) (element-type utf8): the path of each run, without its counter */
static GPtrArray *
list_places (GPtrArray *runs)
{
  g_autoptr (GPtrArray) counters = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) numbers =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_hash_table_unref);
  GPtrArray *places = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < runs->len; i++)
    {
      GArray *found = list_counters (gn_run_get_source (runs->pdata[i]));

      g_ptr_array_add (counters, found);
      for (guint j = 0; j < found->len; j++)
        {
          Counter *counter = &g_array_index (found, Counter, j);

          if (!g_hash_table_contains (numbers, counter->pattern))
            g_hash_table_insert (numbers, counter->pattern,
                                 g_hash_table_new (g_int64_hash, g_int64_equal));
          g_hash_table_add (g_hash_table_lookup (numbers, counter->pattern), &counter->number);
        }
    }
  for (guint i = 0; i < runs->len; i++)
    {
      GArray *found = counters->pdata[i];
      const Counter *chosen = NULL;

      for (guint j = 0; j < found->len; j++)
        {
          const Counter *counter = &g_array_index (found, Counter, j);

          if ((chosen == NULL || counter->is_named || !chosen->is_named) &&
              counts_up (g_hash_table_lookup (numbers, counter->pattern)))
            chosen = counter;
        }
      g_ptr_array_add (
          places, g_strdup (chosen != NULL ? chosen->pattern : gn_run_get_source (runs->pdata[i])));
    }
  return places;
}

/* Whether it says when or where a run was made, or is a measurement such as its elapsed time. */
static gboolean
is_incidental (const GnFact *fact)
{
  static const char *const endings[] = {
    "date", "day", "local time", "timestamp", "host", "hostname", "hostlist", "cwd", "jobid",
  };
  g_autofree char *key = g_ascii_strdown (fact->key, -1);
  const char *point = fact->value + strspn (fact->value, G_CSET_DIGITS);
  const char *decimals = *point == '.' ? point + 1 : "";

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (key, endings[i]))
      return TRUE;
  if (g_str_equal (key, "pid"))
    return TRUE;
  /* 0.00001 is a setting, and so is 0.500000. */
  if (strspn (decimals, G_CSET_DIGITS) < strlen (decimals))
    return FALSE;
  decimals += strspn (decimals, "0");
  return strlen (decimals) > MAX_SETTING_DECIMALS &&
         strpbrk (decimals + MAX_SETTING_DECIMALS, "123456789") != NULL;
}

static gboolean
has_facts_of (GnRun *run, GnRun *other)
{
  guint n_facts;
  const GnFact *facts = gn_run_get_facts (other, &n_facts);

  for (guint i = 0; i < n_facts; i++)
    if (!is_incidental (&facts[i]) &&
        g_strcmp0 (gn_run_get_fact (run, facts[i].key), gn_run_get_fact (other, facts[i].key)) != 0)
      return FALSE;
  return TRUE;
}

/* Sampling finds some routines in one repeat and not in the next. */
static gboolean
has_most_routines_of (GnCallTree *tree, GnCallTree *other)
{
  guint32 n_nodes = gn_call_tree_get_n_nodes (other), n_shared = 0;

  for (guint32 node = GN_TREE_TOP + 1; node < n_nodes; node++)
    n_shared += gn_call_tree_find_string (tree, gn_call_tree_get_name (other, node)) != GN_NONE;
  return n_shared > (n_nodes - 1) / 2;
}

static gboolean
share_most_kernels (GnKernels *a, GnKernels *b)
{
  g_autoptr (GPtrArray) both = g_ptr_array_new ();
  g_autoptr (GArray) rows = NULL;
  guint n_shared = 0;

  g_ptr_array_add (both, a);
  g_ptr_array_add (both, b);
  rows = gn_kernel_matrix_new (both);
  for (guint i = 0; i < rows->len; i++)
    {
      const double *seconds = g_array_index (rows, GnKernelTimes, i).seconds;

      n_shared += !isnan (seconds[0] + seconds[1]);
    }
  return n_shared > rows->len / 2;
}

static gboolean
ran_one_program (GnRun *a, GnRun *b)
{
  GnCallTree *trees[] = { gn_run_get_call_tree (a), gn_run_get_call_tree (b) };
  GnKernels *kernels[] = { gn_run_get_kernels (a), gn_run_get_kernels (b) };

  if (trees[0] != NULL && trees[1] != NULL)
    return has_most_routines_of (trees[0], trees[1]) && has_most_routines_of (trees[1], trees[0]);
  return kernels[0] == NULL || kernels[1] == NULL || share_most_kernels (kernels[0], kernels[1]);
}

static gboolean
are_repeats (GnRun *a, GnRun *b)
{
  /* A file that names its runs differently holds different things. */
  gboolean are_named_apart = g_str_equal (gn_run_get_source (a), gn_run_get_source (b)) &&
                             !g_str_equal (gn_run_get_title (a), gn_run_get_title (b));

  return !are_named_apart && g_str_equal (gn_run_get_format (a), gn_run_get_format (b)) &&
         gn_repeats_find_mismatch (a, b) == NULL && has_facts_of (a, b) && has_facts_of (b, a) &&
         ran_one_program (a, b);
}

static gboolean
fits (GnRun *run, GPtrArray *members)
{
  for (guint i = 0; i < members->len; i++)
    if (!are_repeats (members->pdata[i], run))
      return FALSE;
  return TRUE;
}

GPtrArray *
gn_repeats_find_groups (GPtrArray *runs)
{
  g_autoptr (GPtrArray) places = list_places (runs);
  g_autofree gboolean *is_taken = g_new (gboolean, runs->len);
  GPtrArray *groups = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < runs->len; i++)
    is_taken[i] = gn_run_is_group (runs->pdata[i]) || !gn_run_is_complete (runs->pdata[i]);
  for (guint first = 0; first < runs->len; first++)
    {
      g_autoptr (GPtrArray) members = g_ptr_array_new ();
      GnRun *group;

      for (guint i = first; i < runs->len && (i == first || members->len > 0); i++)
        if (!is_taken[i] && g_str_equal (places->pdata[i], places->pdata[first]) &&
            fits (runs->pdata[i], members))
          {
            g_ptr_array_add (members, runs->pdata[i]);
            is_taken[i] = TRUE;
          }
      /* Runs with nothing to average, such as power logs, stay as they are. */
      if (members->len > 1 && (group = gn_repeats_group (members, NULL)) != NULL)
        g_ptr_array_add (groups, group);
    }
  return groups;
}
