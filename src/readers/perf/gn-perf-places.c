#include "config.h"

#include "readers/perf/gn-perf-places.h"

#include <stdlib.h>

/* With less of the busiest one's work, a process is rather a fork on its way to another program. */
#define MIN_RANK_SHARE 0.01
/* Likewise for a thread, which is then a helper. */
#define MIN_CORE_SHARE 0.05
#define IDLE_TASK 0

typedef struct
{
  GnPerfThread thread;
  guint32 index;
  double work;
} Task;

typedef struct
{
  const Task *tasks;
  guint n_tasks;
  guint32 command;
  double work, first, last;
  double most_work; /* of one thread */
  gboolean is_rank;
} Process;

/* The main thread comes first, even where the ids have wrapped around. */
static int
compare_tasks (const void *left, const void *right)
{
  const GnPerfThread *a = &((const Task *) left)->thread, *b = &((const Task *) right)->thread;

  return a->pid != b->pid ? GN_COMPARE (a->pid, b->pid)
                          : GN_COMPARE ((guint32) (a->tid - a->pid), (guint32) (b->tid - b->pid));
}

/* Returns: (transfer full): by process, then by thread */
static Task *
list_tasks (const GnPerfRecording *recording, guint32 event)
{
  Task *tasks = g_new (Task, recording->threads->len);

  for (guint32 i = 0; i < recording->threads->len; i++)
    tasks[i] = (Task){ g_array_index (recording->threads, GnPerfThread, i), i };
  for (guint i = 0; i < recording->sums->len; i++)
    {
      const GnPerfSum *sum = &g_array_index (recording->sums, GnPerfSum, i);

      if (sum->event == event && tasks[sum->thread].thread.tid != IDLE_TASK)
        tasks[sum->thread].work += sum->value;
    }
  qsort (tasks, recording->threads->len, sizeof *tasks, compare_tasks);
  return tasks;
}

/* Without process ids, all threads make one. Returns: (transfer full) (element-type Process) */
static GArray *
list_processes (const Task *tasks, guint n_tasks)
{
  GArray *processes = g_array_new (FALSE, FALSE, sizeof (Process));

  for (const Task *task = tasks; task < tasks + n_tasks;)
    {
      Process process = { task, 0, task->thread.command, 0, NAN, NAN };

      for (; task < tasks + n_tasks && task->thread.pid == process.tasks->thread.pid; task++)
        {
          process.n_tasks++;
          process.work += task->work;
          process.most_work = MAX (process.most_work, task->work);
          process.first = fmin (process.first, task->thread.first);
          process.last = fmax (process.last, task->thread.last);
        }
      g_array_append_val (processes, process);
    }
  return processes;
}

/* Returns: how many are ranks, or 0 if the recording is not that of one job */
static guint
mark_ranks (Process *processes, guint n_processes)
{
  const Process *busiest = processes;
  double total = 0, of_ranks = 0, latest_start = NAN, earliest_end = NAN;
  guint n_ranks = 0;

  for (const Process *process = processes; process < processes + n_processes; process++)
    {
      total += process->work;
      if (process->work > busiest->work)
        busiest = process;
    }
  for (Process *process = processes; process < processes + n_processes; process++)
    {
      process->is_rank =
          process->command == busiest->command && process->work >= MIN_RANK_SHARE * busiest->work;
      if (!process->is_rank)
        continue;
      n_ranks++;
      of_ranks += process->work;
      latest_start = fmax (latest_start, process->first);
      earliest_end = fmin (earliest_end, process->last);
    }
  return of_ranks > total / 2 && !(latest_start > earliest_end) ? n_ranks : 0;
}

GnPerfPlace *
gn_perf_place_threads (const GnPerfRecording *recording, guint32 event, gboolean may_have_ranks)
{
  g_autofree Task *tasks = list_tasks (recording, event);
  g_autoptr (GArray) processes = list_processes (tasks, recording->threads->len);
  GnPerfPlace *places = g_new (GnPerfPlace, recording->threads->len);
  gboolean is_job = mark_ranks ((gpointer) processes->data, processes->len) > 0;
  guint32 rank = 0, thread = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const Process *process = &g_array_index (processes, Process, i);

      for (const Task *task = process->tasks; task < process->tasks + process->n_tasks; task++)
        if (!is_job || task->thread.tid == GN_NONE)
          places[task->index] = (GnPerfPlace){ 0, GN_NONE, GN_LOCATION_THREAD };
        else if (process->is_rank && task->thread.tid != IDLE_TASK)
          places[task->index] = (GnPerfPlace){ rank, thread++, GN_LOCATION_THREAD,
                                               task->work >= MIN_CORE_SHARE * process->most_work };
        else
          places[task->index] = (GnPerfPlace){ 0, GN_NONE, GN_LOCATION_ASYNC };
      if (process->is_rank && may_have_ranks)
        {
          rank++;
          thread = 0;
        }
    }
  return places;
}
