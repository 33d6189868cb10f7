#include "config.h"

#include "analysis/balance/gn-waiting.h"

#include "analysis/tree/gn-pattern.h"
#include "model/tree/gn-routine-name.h"

typedef struct
{
  GnSpent spent;
  /* What it calls does the same, unless that is known too. An instrumented construct has none of
   * this: what runs inside it, such as a task, is work. */
  gboolean has_callees;
  const char *regex; /* matched at the start of a name */
} Rule;

/* The first match counts. */
static const Rule known[] = {
  /* Messages and collectives. */
  { GN_SPENT_WAITING, TRUE, "P?MPIX?_|pmpi_|p?shmem_(barrier|sync|\\w*wait)" },
  /* Fortran's bindings, by their verbs: programs have an mpi_setup of their own. */
  { GN_SPENT_WAITING, TRUE,
    "mpi_(i?(all(reduce|gather|toall)|[bsr]?send|recv|bcast|barrier|reduce|gather|scatter|probe|"
    "(ex)?scan|neighbor_)|(wait|test)(all|any|some)?(_|$)|win_|(init|finalize)(_thread)?_*(f08_*)?$"
    ")" },
  /* Where MPI spins. Its libraries have no frame pointers, so a sampler sees no MPI call above. */
  { GN_SPENT_WAITING, TRUE,
    "opal_progress|ompi_(request_\\w*(wait|test)|sync_wait)|mca_(btl|pml)_\\w*progress|"
    "MPIDI?_\\w*[Pp]rogress|MPIR_Wait|uc[pt]_\\w*progress" },
  { GN_SPENT_WAITING, TRUE, "(void |_Z\\d+)?(nccl|rccl|msccl)\\w*Kernel" },

  /* OpenMP, as Score-P, TAU and other OMPT tools name it. */
  { GN_SPENT_WORKING, FALSE, "!\\$omp (critical|ordered) sblock|OpenMP_(Work_|Task\\b)" },
  { GN_SPENT_IN_REGION, FALSE, "OpenMP_Implicit_Task" },
  { GN_SPENT_AT_BARRIER, FALSE,
    "!\\$omp (implicit )?barrier|OpenMP_(Sync_Region|(Wait_)?Barrier)" },
  { GN_SPENT_WAITING, FALSE, "!\\$omp (taskwait|critical|ordered)|ompt?_(sync_region|barrier)" },
  { GN_SPENT_WAITING, FALSE, "OpenMP_(Thread_Type_ompt_thread_worker|Idle|(Wait_)?Taskwait)" },
  { GN_SPENT_WAITING, FALSE, "<omp (idle|barrier|\\w*wait)" },

  /* The OpenMP runtimes as a sampler sees them, which run tasks while they wait. */
  { GN_SPENT_WORKING, FALSE, "__kmp_invoke_task|gomp_barrier_handle_tasks" },
  { GN_SPENT_WAITING, TRUE, "GOMP_(barrier|critical_(name_)?start)|gomp_\\w*barrier_wait" },
  { GN_SPENT_WAITING, TRUE,
    "__kmpc?_\\w*(barrier|wait)|__kmpc_critical|kmp_flag\\w*(<.*>)?::wait" },
  { GN_SPENT_WAITING, TRUE, "omp_set_(nest_)?lock" },

  /* Threads and locks. */
  { GN_SPENT_WAITING, TRUE, "(__GI_)?_*pthread_(cond_\\w*wait|\\w*join|barrier_wait)" },
  { GN_SPENT_WAITING, TRUE, "(__GI_)?_*pthread_((mutex|spin)_lock|rwlock_(rd|wr)lock)" },
  { GN_SPENT_WAITING, TRUE, "(__GI_)?_*((new_)?sem_(timed)?wait|sched_yield)" },
  { GN_SPENT_WAITING, TRUE, "std::(__1::)?(thread::join|condition_variable::wait|mutex::lock)" },
  { GN_SPENT_WAITING, TRUE, "(\\S*/)?threading\\.py\\(\\d+\\): (wait|join)$" },
};

/* These stand after the known ones, wherever a rule is named by its index. */
#define USERS_RULE G_N_ELEMENTS (known)
#define RUNTIME_RULE (USERS_RULE + 1) /* has no name, but lies in MPI or in OpenMP's runtime */
#define NO_RULE (USERS_RULE + 2)

/* Returns: (transfer full) (element-type GRegex): beside the known ones */
static GPtrArray *
compile_known (void)
{
  GPtrArray *regexes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_regex_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
    g_ptr_array_add (regexes,
                     g_regex_new (known[i].regex, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL));
  return regexes;
}

static guint8
find_rule (GPtrArray *regexes, const char *name)
{
  for (guint i = 0; i < regexes->len; i++)
    if (g_regex_match (regexes->pdata[i], name, 0, NULL))
      return i;
  return NO_RULE;
}

static Rule
get_rule (guint8 index)
{
  if (index < G_N_ELEMENTS (known))
    return known[index];
  return (Rule){ index != NO_RULE ? GN_SPENT_WAITING : GN_SPENT_WORKING, index == USERS_RULE };
}

/* Returns: (transfer full): the rule for each node, by its name alone */
static guint8 *
find_rules (GnCallTree *tree)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autoptr (GPtrArray) regexes = compile_known ();
  g_autofree guint8 *by_name = g_new0 (guint8, gn_call_tree_get_n_strings (tree)); /* from 1 */
  guint8 *by_node = g_new0 (guint8, gn_call_tree_get_n_nodes (tree));

  by_node[GN_TREE_TOP] = NO_RULE;
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree); node++)
    {
      if (by_name[nodes[node].name] == 0)
        by_name[nodes[node].name] = 1 + find_rule (regexes, gn_call_tree_get_name (tree, node));
      by_node[node] = by_name[nodes[node].name] - 1;
    }
  return by_node;
}

guint8 *
gn_waiting_mark_nodes (GnCallTree *tree, const char *const *patterns)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  guint32 unknown = gn_call_tree_find_string (tree, GN_UNKNOWN_ROUTINE);
  g_autofree guint8 *rules = find_rules (tree);
  guint8 *marks = g_new0 (guint8, n_nodes);

  for (; *patterns != NULL; patterns++)
    {
      g_autoptr (GnPattern) pattern = gn_pattern_new (*patterns, GN_PATTERN_WHOLE_NAMES, NULL);
      g_autofree guint8 *matches = pattern != NULL ? gn_pattern_match (pattern, tree) : NULL;

      for (guint32 node = 1; matches != NULL && node < n_nodes; node++)
        if (matches[node])
          rules[node] = USERS_RULE;
    }
  for (guint32 node = 1; node < n_nodes; node++)
    {
      if (rules[node] == NO_RULE && get_rule (rules[nodes[node].parent]).has_callees)
        rules[node] = rules[nodes[node].parent];
      else if (rules[node] == NO_RULE && nodes[node].name == unknown &&
               nodes[node].module != GN_NONE &&
               gn_module_is_parallel_runtime (gn_call_tree_get_string (tree, nodes[node].module)))
        rules[node] = RUNTIME_RULE;
      marks[node] = get_rule (rules[node]).spent;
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
    waiting[node] = gn_spent_is_waiting (marks[node]) ? totals[node] : 0;
  for (guint32 node = n_nodes - 1; node > GN_TREE_TOP; node--)
    {
      totals[nodes[node].parent] += totals[node];
      waiting[nodes[node].parent] += waiting[node];
    }
  for (guint32 node = 0; node < n_nodes; node++)
    waiting[node] =
        totals[node] > 0 ? waiting[node] / totals[node] : gn_spent_is_waiting (marks[node]);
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
  return share->traits.is_waiting;
}

gboolean
gn_name_is_waiting (const char *name)
{
  g_autoptr (GPtrArray) regexes = compile_known ();

  return gn_spent_is_waiting (get_rule (find_rule (regexes, name)).spent);
}
