#include "config.h"

#include "readers/nsys/gn-nsys-slices.h"

#include "readers/common/gn-slice-name.h"

#define KERNELS "CUPTI_ACTIVITY_KIND_KERNEL"
#define COPIES "CUPTI_ACTIVITY_KIND_MEMCPY"
#define FILLS "CUPTI_ACTIVITY_KIND_MEMSET"
#define CALLS "CUPTI_ACTIVITY_KIND_RUNTIME"
#define RANGES "NVTX_EVENTS"

/* A globalTid has the thread in its lowest bits, and the process above them. */
#define THREAD_BITS 24
#define THREAD_MASK ((1 << THREAD_BITS) - 1)

/* An eventClass. Such a row repeats a call, to hold its backtrace. */
#define BACKTRACE 67

/* Each an eventType. Those of NVTXT come from a text file. */
enum
{
  NVTX_THREAD_NAME = 39,
  NVTX_PUSH_POP = 59,
  NVTX_START_END = 60,
  NVTXT_PUSH_POP = 70,
  NVTXT_START_END = 71,
};

/* The columns that the tables of slices start with. */
enum
{
  START,
  END,
  OWNER, /* the process, or the thread */
  NAME,
  FIRST_OWN,
};

typedef struct
{
  GnDatabase *database;
  GnRecording *recording;
  GnTimelineBuilder *builder;
  GnIdTexts *strings;
} Reading;

/* A range that was still open when the recording ended. */
typedef struct
{
  GnWhere where;
  GnRawSlice slice;
} OpenRange;

/* Returns: the globalTid of the main thread of the process that the row's thread is in */
static gint64
get_process (GnRows *rows)
{
  gint64 process = gn_rows_get_integer (rows, OWNER) & ~(gint64) THREAD_MASK;

  return process | (gint64) ((guint64) process >> THREAD_BITS & THREAD_MASK);
}

static GnRawSlice
get_slice (GnRows *rows, guint32 name, GnSliceKind kind, gint64 link)
{
  return (GnRawSlice){ gn_rows_get_integer (rows, START), gn_rows_get_integer (rows, END), name,
                       kind, gn_link_from_id (link) };
}

/* A thread without a name goes by the system's number, not by its globalTid. */
static GnWhere
get_thread (Reading *self, GnRows *rows)
{
  gint64 thread = gn_rows_get_integer (rows, OWNER);

  if (thread != GN_NO_INTEGER && gn_id_texts_get (self->recording->thread_names, thread) == NULL)
    {
      g_autofree char *name = g_strdup_printf ("Thread %d", (int) (thread & THREAD_MASK));

      gn_id_texts_set (self->recording->thread_names, thread, name);
    }
  return (GnWhere){ get_process (rows), GN_LOCATION_THREAD, thread };
}

/* Returns: (transfer full): the names that "nsys stats" has, by copyKind */
static GnIdTexts *
name_copies (void)
{
  static const char *const kinds[] = {
    "Unknown",
    "Host-to-Device",
    "Device-to-Host",
    "Host-to-Array",
    "Array-to-Host",
    "Array-to-Array",
    "Array-to-Device",
    "Device-to-Array",
    "Device-to-Device",
    "Host-to-Host",
    "Peer-to-Peer",
    "Unified Host-to-Device",
    "Unified Device-to-Host",
    "Unified Device-to-Device",
  };
  GnIdTexts *names = gn_id_texts_new ();

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *name = g_strdup_printf ("[CUDA memcpy %s]", kinds[i]);

      gn_id_texts_set (names, i, name);
    }
  return names;
}

/* @naming: the column with an id in @names. Without @names, the rows are fills. */
static void
read_activities (Reading *self, const char *table, const char *naming, GnIdTexts *names,
                 GnSliceKind kind)
{
  g_autofree char *columns =
      g_strdup_printf ("start end ?globalPid %s streamId deviceId ?correlationId", naming);
  g_autoptr (GnRows) rows = gn_database_scan (self->database, table, columns);

  while (gn_rows_next (rows))
    {
      GnWhere where = { get_process (rows), GN_LOCATION_STREAM,
                        gn_rows_get_integer (rows, FIRST_OWN),
                        gn_rows_get_integer (rows, FIRST_OWN + 1) };
      guint32 name =
          names != NULL
              ? gn_id_texts_intern (names, gn_rows_get_integer (rows, NAME), self->builder)
              : gn_timeline_builder_intern (self->builder, "[CUDA memset]", -1);

      gn_recording_add (self->recording, &where,
                        get_slice (rows, name, kind, gn_rows_get_integer (rows, FIRST_OWN + 2)));
    }
}

static void
read_thread_names (Reading *self)
{
  g_autoptr (GnRows) rows = gn_database_scan (self->database, "ThreadNames", "globalTid nameId");

  self->recording->thread_names = gn_id_texts_new ();
  while (gn_rows_next (rows))
    gn_id_texts_set (self->recording->thread_names, gn_rows_get_integer (rows, 0),
                     gn_id_texts_get (self->strings, gn_rows_get_integer (rows, 1)));
}

/* CUPTI appends the CUDA version that brought a call, as in "cudaMalloc_v3020". A short suffix such
 * as "_v2" is the function's own. */
static guint32
name_call (Reading *self, GnIdTexts *calls, gint64 id)
{
  const char *text = gn_id_texts_get (self->strings, id);

  if (text != NULL && gn_id_texts_get (calls, id) == NULL)
    {
      g_auto (GStrv) parts = g_regex_split_simple ("(?<=.)_v\\d{4,}$", text, G_REGEX_RAW, 0);

      gn_id_texts_set (calls, id, parts[0]);
    }
  return gn_id_texts_intern (calls, id, self->builder);
}

static void
read_calls (Reading *self)
{
  g_autoptr (GnRows) rows = gn_database_scan (
      self->database, CALLS, "start end globalTid nameId ?correlationId ?eventClass");
  g_autoptr (GnIdTexts) calls = gn_id_texts_new ();

  while (gn_rows_next (rows))
    if (gn_rows_get_integer (rows, FIRST_OWN + 1) != BACKTRACE)
      {
        GnWhere where = get_thread (self, rows);
        guint32 name = name_call (self, calls, gn_rows_get_integer (rows, NAME));

        gn_recording_add (
            self->recording, &where,
            get_slice (rows, name, GN_SLICE_HOST, gn_rows_get_integer (rows, FIRST_OWN)));
      }
}

static void
add_range (Reading *self, GnRows *rows, GnWhere where, const char *text, GArray *open_ranges)
{
  guint32 name = text != NULL ? gn_intern_slice_name (self->builder, text)
                              : gn_id_texts_intern (self->strings, gn_rows_get_integer (rows, NAME),
                                                    self->builder);
  OpenRange range = { where, get_slice (rows, name, GN_SLICE_HOST, GN_NO_INTEGER) };

  if (gn_rows_is_null (rows, END))
    g_array_append_val (open_ranges, range);
  else
    gn_recording_add (self->recording, &where, range.slice);
}

static void
read_ranges (Reading *self)
{
  g_autoptr (GnRows) rows =
      gn_database_scan (self->database, RANGES, "start end globalTid ?textId eventType ?text");
  g_autoptr (GArray) open_ranges = g_array_new (FALSE, FALSE, sizeof (OpenRange));
  gint64 end;

  while (gn_rows_next (rows))
    {
      gint64 type = gn_rows_get_integer (rows, FIRST_OWN);
      const char *text = gn_rows_get_text (rows, FIRST_OWN + 1);

      if (type == NVTX_PUSH_POP || type == NVTXT_PUSH_POP)
        add_range (self, rows, get_thread (self, rows), text, open_ranges);
      else if (type == NVTX_START_END || type == NVTXT_START_END)
        add_range (self, rows, (GnWhere){ get_process (rows), GN_LOCATION_ASYNC }, text,
                   open_ranges);
      else if (type == NVTX_THREAD_NAME)
        gn_id_texts_set (self->recording->thread_names, gn_rows_get_integer (rows, OWNER),
                         text != NULL
                             ? text
                             : gn_id_texts_get (self->strings, gn_rows_get_integer (rows, NAME)));
    }

  end = self->recording->span.end;
  for (guint i = 0; i < open_ranges->len; i++)
    {
      gint64 start = g_array_index (open_ranges, OpenRange, i).slice.start;

      end = gn_is_valid_time (start) ? MAX (end, start) : end;
    }
  for (guint i = 0; i < open_ranges->len; i++)
    {
      OpenRange *range = &g_array_index (open_ranges, OpenRange, i);

      range->slice.end = end;
      gn_recording_add (self->recording, &range->where, range->slice);
    }
}

gboolean
gn_nsys_reserve_slices (GnDatabase *database, GnDatabaseTrace *trace)
{
  static const char *const tables[] = { KERNELS, COPIES, FILLS, CALLS, RANGES };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    if (!gn_database_trace_reserve (trace, database, tables[i]))
      return FALSE;
  return TRUE;
}

void
gn_nsys_read_slices (GnDatabase *database, GnRecording *recording, GnTimelineBuilder *builder)
{
  g_autoptr (GnIdTexts) strings = gn_id_texts_read (database, "StringIds", "id value");
  g_autoptr (GnIdTexts) copies = name_copies ();
  Reading self = { database, recording, builder, strings };

  /* The short name would merge the instances of a template. */
  read_activities (&self, KERNELS, "demangledName", strings, GN_SLICE_KERNEL);
  read_activities (&self, COPIES, "copyKind", copies, GN_SLICE_COPY);
  read_activities (&self, FILLS, "?value", NULL, GN_SLICE_COPY);
  read_thread_names (&self);
  read_calls (&self);
  /* Last, so that a range lies outside a call with the same times. */
  read_ranges (&self);
}
