/* The tables with a row for each dispatch, counter, call or copy. */

#include "config.h"

#include "readers/rocprof-trace/gn-rocprof-trace.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/parsers/gn-number.h"
#include "model/gn-text.h"
#include "readers/common/gn-slice-name.h"

#define DIGITS "0123456789"

typedef enum
{
  START,
  END,
  PROCESS,
  THREAD,
  CORRELATION,
  DISPATCH,
  QUEUE,
  STREAM,
  N_NUMBERS,
  NAME = N_NUMBERS,
  GUID,
  AGENT,
  SOURCE,
  API,
  COUNTER,
  VALUE,
  N_COLUMNS,
} Column;

/* A table has one of each row at most. */
static const char *const headings[N_COLUMNS][4] = {
  [START] = { "Start_Timestamp" },
  [END] = { "End_Timestamp" },
  [PROCESS] = { "Process_Id", "pid" },
  [THREAD] = { "Thread_Id" },
  [CORRELATION] = { "Correlation_Id" },
  [DISPATCH] = { "Dispatch_Id" },
  [QUEUE] = { "Queue_Id", "queue-id" },
  [STREAM] = { "Stream_Id" },
  [NAME] = { "Kernel_Name", "Function", "Direction" },
  [GUID] = { "Guid" },
  [AGENT] = { "Agent_Id", "GPU_ID", "Destination_Agent_Id" },
  [SOURCE] = { "Source_Agent_Id" },
  [API] = { "Domain" },
  [COUNTER] = { "Counter_Name" },
  [VALUE] = { "Counter_Value" },
};

/* With those above, the columns of old rocprof that are no counters. */
static const char *const launch_headings[] = {
  "queue-index", "tid", "grd",  "wgr", "lds",       "scr",        "vgpr",       "accum_vgpr",
  "sgpr",        "sig", "fbar", "obj", "wave_size", "DispatchNs", "CompleteNs", "DurationNs",
};

typedef struct
{
  GnRocprofTable *table;
  GnRocprofCsv kind;
  GnTimelineDraft *draft;
  GnRocprofTracks *tracks;
  GnRocprofTally *tally;
  int columns[N_COLUMNS];
  GArray *counters; /* int: the columns that hold one each */
  gboolean is_full;

  /* Of the row at hand. */
  const GnCsvRow *row;
  gint64 numbers[N_NUMBERS];
} Events;

static gboolean
refuse_cell (GnRocprofTable *table, const GnCsvRow *row, int column, GError **error)
{
  const char *text = gn_csv_row_get (row, column);
  g_autofree char *shown = g_utf8_make_valid (text, MIN (strlen (text), 40));

  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, table->name, row->line,
                        _ ("expected a whole number with all its digits as %s, but found “%s”"),
                        (char *) table->columns->pdata[column], shown);
}

/* No column of whole numbers has three decimals, so "1.000" is a thousand. */
static gboolean
parse_groups (const char *text, gsize length, guint64 *number)
{
  char digits[24];
  gsize n = 0, first = strspn (text, DIGITS);

  if (first < 1 || first > 3 || length < 5 || strspn (text + length - 3, DIGITS) != 3 ||
      g_ascii_isdigit (text[length - 4]))
    return FALSE;
  for (gsize i = 0; i < length && n < sizeof digits; i++)
    if (g_ascii_isalnum (text[i]) || text[i] == '-')
      digits[n++] = text[i];
  return gn_parse_uint64 (digits, n, number);
}

gboolean
gn_rocprof_get_exact (GnRocprofTable *table, const GnCsvRow *row, int column, gint64 *number,
                      GError **error)
{
  guint64 digits = 0;
  gint64 step = 1;
  double value;

  *number = 0;
  if (column < 0)
    return TRUE;
  if (gn_parse_uint64 (row->cells[column], row->lengths[column], &digits) ||
      parse_groups (row->cells[column], row->lengths[column], &digits))
    *number = (gint64) MIN (digits, G_MAXINT64);
  /* A spreadsheet may have added decimals, or kept only the first few digits. */
  else if (!gn_csv_get_number (table->csv, column, &value, NULL) ||
           !gn_recover_digits (row->cells[column], value, number, &step))
    return refuse_cell (table, row, column, error);
  return (step == 1 && *number <= GN_MAX_TIME_NS) || refuse_cell (table, row, column, error);
}

static const char *
get_text (Events *self, Column column)
{
  return gn_csv_row_get (self->row, self->columns[column]);
}

/* An agent is "2", "Agent 2" or "GPU 0". */
static gboolean
get_agent (Events *self, Column column, guint32 *gpu, GError **error)
{
  const char *text = get_text (self, column), *blank = strrchr (text, ' ');
  gint64 plain;
  guint64 number;

  if (blank == NULL &&
      !gn_rocprof_get_exact (self->table, self->row, self->columns[column], &plain, error))
    return FALSE;
  if (blank == NULL)
    number = plain;
  else if (!gn_parse_uint64 (blank + 1, strlen (blank + 1), &number))
    number = GN_NONE;
  *gpu = (guint32) number;
  return number < GN_NONE || refuse_cell (self->table, self->row, self->columns[column], error);
}

static void
add_slice (Events *self, GnSliceKind kind, GnRocprofLane lane, guint32 gpu, guint64 id)
{
  const char *name = get_text (self, NAME);
  GnRawSlice slice = { self->numbers[START], self->numbers[END], 0, kind, GN_NONE };

  /* A dispatch that never completed has no times, or only a start. */
  if (slice.end < slice.start || (slice.start == 0 && slice.end == 0))
    {
      self->table->n_backwards++;
      return;
    }
  /* A marker's id is its own, and what runs inside it has another. */
  if (self->numbers[CORRELATION] > 0 && !gn_text_starts_with (get_text (self, API), "MARKER"))
    slice.link = self->numbers[CORRELATION] % GN_NONE;
  slice.name = gn_intern_slice_name (self->draft->builder, name);
  self->is_full = !gn_rocprof_tracks_add (self->tracks, lane, gpu, id, slice);
}

/* Stream 0 is the default one, but also what is written where the stream is not known. */
static gboolean
add_activity (Events *self, GnSliceKind kind, Column agent, GError **error)
{
  guint32 gpu;

  if (!get_agent (self, agent, &gpu, error))
    return FALSE;
  if (self->numbers[STREAM] > 0)
    add_slice (self, kind, GN_ROCPROF_LANE_STREAM, gpu, self->numbers[STREAM]);
  else if (kind == GN_SLICE_COPY)
    add_slice (self, kind, GN_ROCPROF_LANE_COPIES, gpu, 0);
  else
    add_slice (self, kind, GN_ROCPROF_LANE_QUEUE, gpu, self->numbers[QUEUE]);
  return TRUE;
}

static gboolean
add_event (Events *self, GError **error)
{
  const char *name = get_text (self, NAME);

  if (self->kind == GN_ROCPROF_CSV_CALLS)
    {
      add_slice (self, GN_SLICE_HOST, GN_ROCPROF_LANE_THREAD, GN_NONE, self->numbers[THREAD]);
      return TRUE;
    }
  if (self->kind != GN_ROCPROF_CSV_COPIES)
    return add_activity (self, GN_SLICE_KERNEL, AGENT, error);
  /* A copy counts on its destination, unless that is no GPU. */
  return strcasestr (name, "HOST_TO_HOST") != NULL ||
         add_activity (self, GN_SLICE_COPY, strcasestr (name, "TO_HOST") != NULL ? SOURCE : AGENT,
                       error);
}

static gboolean
read_counters (Events *self, GError **error)
{
  for (guint i = 0; i < self->counters->len; i++)
    {
      int column = g_array_index (self->counters, int, i);
      gboolean is_named = column == self->columns[VALUE];
      double value;

      /* A column that the user has added may hold any text. */
      if (gn_csv_get_number (self->table->csv, column, &value, is_named ? error : NULL))
        gn_rocprof_tally_add (
            self->tally, is_named ? get_text (self, COUNTER) : self->table->columns->pdata[column],
            value);
      else if (is_named)
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_row (Events *self, gboolean wants_slices, GError **error)
{
  gboolean is_new = TRUE;
  guint process;

  for (Column i = 0; i < N_NUMBERS; i++)
    if (i > END && *get_text (self, i) == '\0')
      self->numbers[i] = 0;
    else if (!gn_rocprof_get_exact (self->table, self->row, self->columns[i], &self->numbers[i],
                                    error))
      return FALSE;

  process = gn_rocprof_tracks_select (self->tracks, get_text (self, GUID), self->numbers[PROCESS]);
  if (self->counters->len > 0)
    is_new = gn_rocprof_tally_select (
        self->tally, process,
        self->kind == GN_ROCPROF_CSV_COUNTERS ? (guint64) self->numbers[DISPATCH] : self->row->line,
        get_text (self, NAME));
  return read_counters (self, error) && (!is_new || !wants_slices || add_event (self, error));
}

static gboolean
is_counter (Events *self, int column)
{
  const char *heading = self->table->columns->pdata[column];

  if (self->kind != GN_ROCPROF_CSV_RESULTS)
    return self->kind == GN_ROCPROF_CSV_COUNTERS && column == self->columns[VALUE];
  for (Column i = 0; i < N_COLUMNS; i++)
    if (self->columns[i] == column)
      return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (launch_headings); i++)
    if (gn_csv_same_heading (heading, gn_rocprof_rename (launch_headings[i])))
      return FALSE;
  return *heading != '\0';
}

static void
find_columns (Events *self)
{
  for (Column i = 0; i < N_COLUMNS; i++)
    {
      self->columns[i] = -1;
      for (const char *const *name = headings[i]; *name != NULL && self->columns[i] < 0; name++)
        self->columns[i] = gn_rocprof_table_find (self->table, *name);
    }
  for (int i = 0; i < (int) self->table->columns->len; i++)
    if (is_counter (self, i))
      g_array_append_val (self->counters, i);
}

gboolean
gn_rocprof_read_events (GnRocprofTable *table, GnRocprofCsv kind, gboolean wants_slices,
                        GnTimelineDraft *draft, GnRocprofTracks *tracks, GError **error)
{
  g_autoptr (GnRocprofTally) tally = gn_rocprof_tally_new ();
  g_autoptr (GArray) counters = g_array_new (FALSE, FALSE, sizeof (int));
  Events self = { table, kind, draft, tracks, tally, .counters = counters };

  find_columns (&self);
  wants_slices &= self.columns[START] >= 0 && self.columns[END] >= 0;
  while (!self.is_full && (self.row = gn_rocprof_table_next (table)) != NULL)
    {
      g_autoptr (GError) failure = NULL;

      if (read_row (&self, wants_slices, &failure))
        continue;
      if (self.row->ended)
        return gn_check_failure (failure, error);
      gn_input_fail (&table->error, GN_INPUT_ERROR_CUT, table->name, self.row->line,
                     _ ("The file is cut short inside this row, which is left out"));
      break;
    }
  /* A process may have launched nothing. */
  if (!gn_rocprof_table_check (table, 1, error))
    return FALSE;
  gn_rocprof_tally_finish (tally, draft->kernels);
  return TRUE;
}
