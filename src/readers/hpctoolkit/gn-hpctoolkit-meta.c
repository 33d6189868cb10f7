/* The offsets of fields are those of FORMATS.md, which every database holds a copy of. */

#include "config.h"

#include "readers/hpctoolkit/gn-hpctoolkit-meta.h"

#include <glib/gi18n.h>

#define WORD_SIZE 8
#define CONTEXT_SIZE 0x20
#define ENTRY_SIZE 0x20
#define METRIC_SIZE 0x1a
#define INSTANCE_SIZE 0x0a

enum
{
  SECTION_GENERAL,
  SECTION_ID_NAMES,
  SECTION_METRICS,
  SECTION_CONTEXTS,
};

enum
{
  SCOPE_EXECUTION = 2, /* inclusive */
  SCOPE_FUNCTION = 3,  /* exclusive */
};

enum
{
  HAS_FUNCTION = 1,
  HAS_SOURCE = 2,
  HAS_POINT = 4,
};

/* The bytes of an array of contexts that are still to be read. */
typedef struct
{
  guint64 next, end;
  guint32 parent;
} Siblings;

/* What a context stands for. Its strings are the draft's, or GN_NONE. */
typedef struct
{
  guint32 name, module, file, line;
  guint64 offset;
} Code;

typedef struct
{
  GnTreeDraft *draft;
  GnHpcMeta *meta;
  GnHpcFile *file;
  GString *bytes;
  GnIdMap *strings; /* the draft's, by offset */
  guint64 n_string_bytes;
  GArray *stack; /* Siblings */
} Reading;

/* Returns: the field of @size bytes, @field bytes after @start; or 0 after a failure */
static guint64
get (Reading *self, guint64 start, guint field, guint size)
{
  if (start == 0)
    gn_hpc_file_fail (self->file, start, _ ("A pointer is missing"));
  return gn_hpc_file_check (self->file, start, 1, field + size)
             ? gn_hpc_decode (self->bytes->str + start + field, size)
             : 0;
}

static guint64
get_section (Reading *self, guint index)
{
  return get (self, GN_HPC_SECTION (index), 0, WORD_SIZE);
}

/* Returns: the string that a field points to, or GN_NONE */
static guint32
get_string (Reading *self, guint64 start, guint field)
{
  guint64 offset = get (self, start, field, WORD_SIZE);
  gsize length;

  if (offset == 0 || !gn_hpc_file_check (self->file, offset, 1, 1))
    return GN_NONE;
  if (gn_id_map_get (self->strings, (gint64) offset) == GN_NO_INTEGER)
    {
      length = strlen (self->bytes->str + offset);
      self->n_string_bytes += length;
      if (offset + length == self->bytes->len || self->n_string_bytes > self->bytes->len)
        {
          gn_hpc_file_fail (self->file, offset, _ ("A name has no end, or overlaps others"));
          return GN_NONE;
        }
      gn_id_map_set (self->strings, (gint64) offset,
                     gn_tree_draft_intern (self->draft, self->bytes->str + offset, -1));
    }
  return (guint32) gn_id_map_get (self->strings, (gint64) offset);
}

static const char *
spell (Reading *self, guint32 string)
{
  return string != GN_NONE ? gn_tree_builder_get_string (self->draft->builder, string) : GN_UNNAMED;
}

/* Returns: the path of the module or source file that a field points to, or GN_NONE */
static guint32
get_path (Reading *self, guint64 start, guint field)
{
  guint64 owner = get (self, start, field, WORD_SIZE);

  return owner != 0 ? get_string (self, owner, 0x08) : GN_NONE;
}

static gboolean
check_array (Reading *self, guint64 start, guint64 count, guint stride, guint least_stride)
{
  if (count > 0 && (stride < least_stride || start == 0))
    return gn_hpc_file_fail (self->file, start, _ ("An array has an impossible layout"));
  return gn_hpc_file_check (self->file, start, count, stride);
}

static void
read_id_names (Reading *self)
{
  static const char *const names[GN_HPC_N_IDS] = {
    NULL, "NODE", "CORE", "RANK", "THREAD", "GPUDEVICE", "GPUCONTEXT", "GPUSTREAM",
  };
  guint64 section = get_section (self, SECTION_ID_NAMES);
  guint64 array = get (self, section, 0x00, WORD_SIZE);
  guint count = get (self, section, 0x08, 1);

  for (guint i = 0; i < count; i++)
    for (GnHpcId id = 0; id < GN_HPC_N_IDS; id++)
      if (g_strcmp0 (spell (self, get_string (self, array, i * WORD_SIZE)), names[id]) == 0)
        self->meta->ids[i] = id;
}

/* A metric has a value id for each scope. They all describe the same costs, so one is enough. */
static void
read_metric (Reading *self, guint64 start, guint stride)
{
  GnHpcMetric metric = { spell (self, get_string (self, start, 0x00)), .given = GN_GIVEN_BOTH };
  guint64 instance = get (self, start, 0x08, WORD_SIZE);
  guint count = get (self, start, 0x18, 2);

  check_array (self, instance, count, stride, INSTANCE_SIZE);
  for (; count > 0 && self->file->error == NULL; count--, instance += stride)
    {
      guint scope = get (self, get (self, instance, 0x00, WORD_SIZE), 0x08, 1);
      guint16 id = get (self, instance, 0x08, 2);

      if (self->meta->is_listed[id])
        gn_hpc_file_fail (self->file, instance, _ ("Two metrics have the same id"));
      self->meta->is_listed[id] = TRUE;
      if (scope == SCOPE_EXECUTION || (scope == SCOPE_FUNCTION && metric.given == GN_GIVEN_BOTH))
        {
          metric.value_id = id;
          metric.given = scope == SCOPE_EXECUTION ? GN_GIVEN_ROUNDED_INCLUSIVE : GN_GIVEN_EXCLUSIVE;
        }
    }
  if (metric.given != GN_GIVEN_BOTH)
    g_array_append_val (self->meta->metrics, metric);
}

static void
read_metrics (Reading *self)
{
  guint64 section = get_section (self, SECTION_METRICS);
  guint64 array = get (self, section, 0x00, WORD_SIZE), count = get (self, section, 0x08, 4);
  guint stride = get (self, section, 0x0c, 1), instance_stride = get (self, section, 0x0d, 1);

  check_array (self, array, count, stride, METRIC_SIZE);
  for (guint64 i = 0; i < count && self->file->error == NULL; i++)
    read_metric (self, array + i * stride, instance_stride);
}

/* A function tells where it is defined, which is worth more than its context's own place. */
static Code
read_code (Reading *self, guint64 context, guint n_words)
{
  guint flags = get (self, context, 0x14, 1), field = CONTEXT_SIZE;
  Code code = { GN_NONE, GN_NONE, GN_NONE };
  guint64 function = 0;

  if (flags & HAS_FUNCTION)
    {
      function = get (self, context, field, WORD_SIZE);
      field += WORD_SIZE;
    }
  if (flags & HAS_SOURCE)
    {
      code.file = get_path (self, context, field);
      code.line = get (self, context, field + WORD_SIZE, 4);
      field += 2 * WORD_SIZE;
    }
  if (flags & HAS_POINT)
    {
      code.module = get_path (self, context, field);
      code.offset = get (self, context, field + WORD_SIZE, WORD_SIZE);
      field += 2 * WORD_SIZE;
    }
  if (field > CONTEXT_SIZE + n_words * WORD_SIZE)
    gn_hpc_file_fail (self->file, context, _ ("A context does not fit its place"));
  if (function == 0)
    return code;
  return (Code){ get_string (self, function, 0x00), get_path (self, function, 0x08),
                 get_path (self, function, 0x18), get (self, function, 0x20, 4),
                 get (self, function, 0x10, WORD_SIZE) };
}

/* Code without a name goes by its place. */
static guint32
name_code (Reading *self, const Code *code)
{
  g_autofree char *base = NULL;
  g_autofree char *name = NULL;

  if (code->name != GN_NONE)
    return code->name;
  base = g_path_get_basename (spell (self, code->module != GN_NONE ? code->module : code->file));
  if (code->module != GN_NONE)
    name = g_strdup_printf ("%.255s@0x%" G_GINT64_MODIFIER "x", base, code->offset);
  else if (code->file != GN_NONE)
    name = g_strdup_printf ("%.255s:%u", base, code->line);
  return gn_tree_draft_intern (self->draft, name != NULL ? name : GN_UNNAMED, -1);
}

/* Takes the fields that entries and contexts share. @code: (nullable): NULL unless it is called */
static void
enter (Reading *self, guint64 context, guint32 parent, const Code *code)
{
  guint64 size = get (self, context, 0x00, WORD_SIZE);
  guint64 children = get (self, context, 0x08, WORD_SIZE);
  gint64 id = (gint64) get (self, context, 0x10, 4);
  guint32 node = parent;

  /* So a walk ends even if pointers form a loop. */
  if (id == 0 || gn_id_map_get (self->meta->nodes, id) != GN_NO_INTEGER)
    gn_hpc_file_fail (self->file, context, _ ("A context occurs twice"));
  if (!check_array (self, children, size, 1, 1))
    return;
  if (code != NULL)
    {
      node = gn_tree_draft_child (self->draft, parent, name_code (self, code));
      gn_tree_builder_set_source (self->draft->builder, node, code->file,
                                  MIN (code->line, G_MAXINT32));
      gn_tree_builder_set_module (self->draft->builder, node, code->module);
    }
  gn_id_map_set (self->meta->nodes, id, code != NULL ? node : GN_TREE_TOP);
  if (size > 0)
    g_array_append_vals (self->stack, &(Siblings){ children, children + size, node }, 1);
}

static void
read_descendants (Reading *self)
{
  while (self->stack->len > 0 && self->file->error == NULL)
    {
      Siblings *top = &g_array_index (self->stack, Siblings, self->stack->len - 1);
      guint64 context = top->next;
      guint32 parent = top->parent;
      guint n_words = get (self, context, 0x17, 1);
      gboolean is_called = get (self, context, 0x15, 1) != 0;
      Code code = is_called ? read_code (self, context, n_words) : (Code){ 0 };

      top->next += CONTEXT_SIZE + n_words * WORD_SIZE;
      if (top->next > top->end)
        gn_hpc_file_fail (self->file, context, _ ("A context does not fit its place"));
      else if (top->next == top->end)
        g_array_set_size (self->stack, self->stack->len - 1);
      enter (self, context, parent, is_called ? &code : NULL);
    }
}

static void
read_contexts (Reading *self)
{
  guint64 section = get_section (self, SECTION_CONTEXTS);
  guint64 entry = get (self, section, 0x00, WORD_SIZE);
  guint count = get (self, section, 0x08, 2), stride = get (self, section, 0x0a, 1);

  check_array (self, entry, count, stride, ENTRY_SIZE);
  for (; count > 0 && self->file->error == NULL; count--, entry += stride)
    {
      enter (self, entry, GN_TREE_TOP, &(Code){ get_string (self, entry, 0x18), GN_NONE, GN_NONE });
      read_descendants (self);
    }
}

GnHpcMeta *
gn_hpc_meta_read (GnTreeDraft *draft, GnEntry *entry, GError **error)
{
  g_autoptr (GnHpcFile) file = gn_hpc_file_open (draft->job, entry, "meta", 1);
  g_autoptr (GnHpcMeta) meta = g_new0 (GnHpcMeta, 1);
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GnIdMap) strings = gn_id_map_new ();
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Siblings));
  Reading self = { draft, meta, file, bytes, strings, .stack = stack };
  guint32 title;

  meta->metrics = g_array_new (FALSE, FALSE, sizeof (GnHpcMetric));
  meta->nodes = gn_id_map_new ();
  gn_hpc_file_read (file, 0, file->size, 1, bytes);
  title = get_string (&self, get_section (&self, SECTION_GENERAL), 0x00);
  if (title != GN_NONE)
    gn_run_add_fact (draft->run, "program", spell (&self, title));
  read_id_names (&self);
  read_metrics (&self);
  read_contexts (&self);
  return gn_check_failure (file->error, error) ? g_steal_pointer (&meta) : NULL;
}

void
gn_hpc_meta_free (GnHpcMeta *self)
{
  g_array_unref (self->metrics);
  gn_id_map_free (self->nodes);
  g_free (self);
}
