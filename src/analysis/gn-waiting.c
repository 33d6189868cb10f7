#include "config.h"

#include "analysis/gn-waiting.h"

#include "analysis/gn-pattern.h"

typedef enum
{
  AS_CALLER = 1, /* waits if it is called by something that waits with its callees */
  WITH_CALLEES,
  BY_ITSELF, /* an instrumented construct: what runs inside it, such as a task, is work */
  NEVER,     /* work that a runtime takes up while it waits */
} Waits;

/* Each is matched at the start of a name, and the first match counts. */
static const struct
{
  Waits waits;
  const char *regex;
} known[] = {
  /* Messages and collectives. */
  { WITH_CALLEES, "P?MPIX?_|pmpi_|p?shmem_(barrier|sync|\\w*wait)" },
  { WITH_CALLEES, "(void |_Z\\d+)?(nccl|rccl|msccl)\\w*Kernel" },

  /* OpenMP, as Score-P, TAU and other OMPT tools name it. */
  { NEVER, "!\\$omp (critical|ordered) sblock" },
  { BY_ITSELF, "!\\$omp ((implicit )?barrier|taskwait|critical|ordered)" },
  { BY_ITSELF,
    "OpenMP_(Sync_Region|Thread_Type_ompt_thread_worker|(Wait_)?(Barrier|Idle|Taskwait))" },
  { BY_ITSELF, "omp(t)?_(sync_region|barrier)|<omp (idle|barrier|\\w*wait)" },

  /* The OpenMP runtimes, as a sampler sees them. */
  { NEVER, "__kmp_invoke_task|gomp_barrier_handle_tasks" },
  { WITH_CALLEES, "GOMP_(barrier|critical_(name_)?start)|gomp_\\w*barrier_wait" },
  { WITH_CALLEES, "__kmpc?_\\w*(barrier|wait)|__kmpc_critical|kmp_flag\\w*(<.*>)?::wait" },
  { WITH_CALLEES, "omp_set_(nest_)?lock" },

  /* Threads and locks. */
  { WITH_CALLEES, "(__GI_)?_*pthread_(cond_\\w*wait|\\w*join|barrier_wait|(mutex|spin)_lock)" },
  { WITH_CALLEES, "(__GI_)?_*(pthread_rwlock_(rd|wr)lock|(new_)?sem_(timed)?wait|sched_yield)" },
  { WITH_CALLEES, "std::(__1::)?(thread::join|condition_variable::wait|mutex::lock)" },
};

static void
free_regex (gpointer regex)
{
  g_regex_unref (regex);
}

static Waits
classify (GPtrArray *regexes, const char *name)
{
  for (guint i = 0; i < regexes->len; i++)
    if (g_regex_match (regexes->pdata[i], name, 0, NULL))
      return known[i].waits;
  return AS_CALLER;
}

/* Returns: (transfer full): a Waits for each node, by its name alone */
static guint8 *
classify_nodes (GnCallTree *tree)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autoptr (GPtrArray) regexes = g_ptr_array_new_with_free_func (free_regex);
  g_autofree guint8 *by_name = g_new0 (guint8, gn_call_tree_get_n_strings (tree));
  guint8 *by_node = g_new0 (guint8, gn_call_tree_get_n_nodes (tree));

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    g_ptr_array_add (regexes,
                     g_regex_new (known[i].regex, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL));
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree); node++)
    {
      if (by_name[nodes[node].name] == 0)
        by_name[nodes[node].name] = classify (regexes, gn_call_tree_get_name (tree, node));
      by_node[node] = by_name[nodes[node].name];
    }
  return by_node;
}

guint8 *
gn_waiting_mark_nodes (GnCallTree *tree, const char *const *patterns)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  g_autofree guint8 *waits = classify_nodes (tree);
  guint8 *marks = g_new0 (guint8, n_nodes);

  for (; *patterns != NULL; patterns++)
    {
      g_autoptr (GnPattern) pattern = gn_pattern_new (*patterns, GN_PATTERN_WHOLE_NAMES, NULL);
      g_autofree guint8 *matches = pattern != NULL ? gn_pattern_match (pattern, tree) : NULL;

      for (guint32 node = 1; matches != NULL && node < n_nodes; node++)
        if (matches[node])
          waits[node] = WITH_CALLEES;
    }
  for (guint32 node = 1; node < n_nodes; node++)
    {
      if (waits[node] == AS_CALLER && waits[nodes[node].parent] == WITH_CALLEES)
        waits[node] = WITH_CALLEES;
      marks[node] = waits[node] == WITH_CALLEES || waits[node] == BY_ITSELF;
    }
  return marks;
}

double *
gn_waiting_measure_nodes (GnCallTree *tree, const GnMetric *metric, const char *const *patterns)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  g_autofree guint8 *marks = gn_waiting_mark_nodes (tree, patterns);
  g_autofree double *totals = g_new0 (double, n_nodes);
  double *waiting = g_new0 (double, n_nodes);

  for (gsize i = 0; i < metric->n_samples; i++)
    totals[metric->samples[i].node] += fmax (metric->samples[i].exclusive, 0);
  for (guint32 node = 1; node < n_nodes; node++)
    waiting[node] = marks[node] ? totals[node] : 0;
  for (guint32 node = n_nodes - 1; node > GN_TREE_TOP; node--)
    {
      totals[nodes[node].parent] += totals[node];
      waiting[nodes[node].parent] += waiting[node];
    }
  for (guint32 node = 0; node < n_nodes; node++)
    waiting[node] = totals[node] > 0 ? waiting[node] / totals[node] : marks[node];
  return waiting;
}

gboolean
gn_share_is_waiting (const GnShare *share, const char *const *patterns)
{
  for (; *patterns != NULL; patterns++)
    {
      g_autoptr (GnPattern) pattern = gn_pattern_new (*patterns, GN_PATTERN_WHOLE_NAMES, NULL);

      if (pattern != NULL && gn_pattern_match_name (pattern, share->name))
        return TRUE;
    }
  return share->is_waiting;
}
