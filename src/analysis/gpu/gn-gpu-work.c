#include "config.h"

#include "analysis/gpu/gn-gpu-work.h"

#include <string.h>

#define DEFAULT_REQUEST_BYTES 64
#define MATRIX_UNITS_PER_CU 4

/* A counter, and what one count of it is worth. Lists end with { NULL }. */
typedef struct
{
  const char *counter;
  double weight;
} Term;

#define TERMS(...) ((const Term[]){ __VA_ARGS__, { NULL } })
#define VECTOR_FLOPS(p)                                                                            \
  TERMS ({ "SQ_INSTS_VALU_ADD_" p, 64 }, { "SQ_INSTS_VALU_MUL_" p, 64 },                           \
         { "SQ_INSTS_VALU_TRANS_" p, 64 }, { "SQ_INSTS_VALU_FMA_" p, 128 })
#define MATRIX_FLOPS(p) TERMS ({ "SQ_INSTS_VALU_MFMA_MOPS_" p, 512 })
#define FABRIC_READS(e) TERMS ({ e "_RDREQ_sum", 64 }, { e "_RDREQ_32B_sum", -32 })
#define FABRIC_WRITES(e) TERMS ({ e "_WRREQ_sum", 32 }, { e "_WRREQ_64B_sum", 32 })

typedef struct
{
  GnWorkload *workload;
  GArray *rows;                          /* guint32: those with a duration */
  GArray *works;                         /* GnGpuWork */
  guint *places;                         /* for each row, where its kernel is in @works */
  double *scratch;                       /* a value for each row */
  const GnGpuArchitecture *architecture; /* (nullable) */
} Adder;

static GnGpuWork *
work_at (Adder *self, guint place)
{
  return &g_array_index (self->works, GnGpuWork, place);
}

static gboolean
has_counter (Adder *self, const char *name)
{
  return gn_counter_pass_read (gn_workload_get_pass (self->workload, NULL), name, NULL, 0, NULL);
}

static void
add_value (GnCount *count, double value, const char *counter)
{
  count->value += isfinite (value) ? value : NAN;
  if (count->missing == NULL && !isfinite (value))
    count->missing = counter;
}

/* Adds @factor times @terms to a count of every work. @total: that count in the first of them */
static void
add (Adder *self, GnCount *total, double factor, const Term *terms)
{
  glong offset = (char *) total - (char *) work_at (self, 0);

  for (const Term *term = terms; term->counter != NULL; term++)
    {
      gboolean exists = gn_counter_pass_read (
          gn_workload_get_pass (self->workload, NULL), term->counter,
          (const guint32 *) (gconstpointer) self->rows->data, self->rows->len, self->scratch);

      for (guint i = 0; i < self->rows->len; i++)
        {
          double value = exists ? factor * term->weight * self->scratch[i] : NAN;

          add_value (total, value, term->counter);
          add_value (G_STRUCT_MEMBER_P (work_at (self, self->places[i]), offset), value,
                     term->counter);
        }
    }
}

static void
add_flops (Adder *self)
{
  GnCount *vector = work_at (self, 0)->flops[GN_PIPE_VECTOR];
  GnCount *matrix = work_at (self, 0)->flops[GN_PIPE_MATRIX];

  add (self, &vector[GN_PRECISION_FP64], 1, VECTOR_FLOPS ("F64"));
  add (self, &vector[GN_PRECISION_FP32], 1, VECTOR_FLOPS ("F32"));
  add (self, &vector[GN_PRECISION_FP16], 1, VECTOR_FLOPS ("F16"));
  add (self, &matrix[GN_PRECISION_FP64], 1, MATRIX_FLOPS ("F64"));
  add (self, &matrix[GN_PRECISION_FP32], 1, MATRIX_FLOPS ("F32"));
  add (self, &matrix[GN_PRECISION_FP16], 1, MATRIX_FLOPS ("F16"));
  add (self, &matrix[GN_PRECISION_BF16], 1, MATRIX_FLOPS ("BF16"));
  if (has_counter (self, "SQ_INSTS_VALU_MFMA_MOPS_F8"))
    add (self, &matrix[GN_PRECISION_FP8], 1, MATRIX_FLOPS ("F8"));
  if (has_counter (self, "SQ_INSTS_VALU_MFMA_MOPS_F6F4"))
    add (self, &matrix[GN_PRECISION_FP6_FP4], 1, MATRIX_FLOPS ("F6F4"));
}

static void
add_fabric_bytes (Adder *self, GnCount *bytes)
{
  const GnGpuArchitecture *gpu = self->architecture;

  /* From MI300 on, the fabric's counters have other names, and a read can be of 128 bytes. */
  if (has_counter (self, "TCC_EA_RDREQ_sum") ||
      !(has_counter (self, "TCC_EA0_RDREQ_sum") || (gpu != NULL && gpu->has_infinity_cache)))
    {
      add (self, bytes, 1, FABRIC_READS ("TCC_EA"));
      add (self, bytes, 1, FABRIC_WRITES ("TCC_EA"));
      return;
    }

  if (gpu != NULL && gpu->counts_reads_by_size)
    add (self, bytes, 1,
         TERMS ({ "TCC_EA0_RDREQ_128B_sum", 128 }, { "TCC_EA0_RDREQ_64B_sum", 64 },
                { "TCC_EA0_RDREQ_32B_sum", 32 }));
  else
    {
      add (self, bytes, 1, FABRIC_READS ("TCC_EA0"));
      add (self, bytes, 1, TERMS ({ "TCC_BUBBLE_sum", 64 }));
    }
  add (self, bytes, 1, FABRIC_WRITES ("TCC_EA0"));
}

static void
add_bytes (Adder *self)
{
  double request =
      self->architecture != NULL ? self->architecture->request_bytes : DEFAULT_REQUEST_BYTES;
  GnCount *bytes = work_at (self, 0)->bytes;

  add_fabric_bytes (self, &bytes[GN_LEVEL_HBM]);
  add (self, &bytes[GN_LEVEL_L2], request,
       TERMS ({ "TCP_TCC_READ_REQ_sum", 1 }, { "TCP_TCC_WRITE_REQ_sum", 1 },
              { "TCP_TCC_ATOMIC_WITH_RET_REQ_sum", 1 },
              { "TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum", 1 }));
  add (self, &bytes[GN_LEVEL_L1], request, TERMS ({ "TCP_TOTAL_CACHE_ACCESSES_sum", 1 }));
  add (self, &bytes[GN_LEVEL_LDS],
       GN_LDS_BANK_BYTES * gn_workload_get_number (self->workload, "lds_banks_per_cu"),
       TERMS ({ "SQ_LDS_IDX_ACTIVE", 1 }, { "SQ_LDS_BANK_CONFLICT", -1 }));
}

static void
add_cycles (Adder *self)
{
  GnGpuWork *all = work_at (self, 0);

  add (self, &all->cycles, 1 / gn_workload_get_number (self->workload, "num_xcd"),
       TERMS ({ "GRBM_GUI_ACTIVE", 1 }));
  add (self, &all->busy[GN_PIPE_VECTOR], 1, TERMS ({ "SQ_ACTIVE_INST_VALU", 1 }));
  add (self, &all->busy[GN_PIPE_MATRIX], 1.0 / MATRIX_UNITS_PER_CU,
       TERMS ({ "SQ_VALU_MFMA_BUSY_CYCLES", 1 }));
  add (self, &all->lds_busy, 1, TERMS ({ "SQ_LDS_IDX_ACTIVE", 1 }));
}

static int
compare_works (gconstpointer a, gconstpointer b, gpointer data)
{
  const GnGpuWork *first = a, *second = b;
  const GnKernel *kernels = data;

  if (first->kernel == GN_NONE || second->kernel == GN_NONE)
    return (second->kernel == GN_NONE) - (first->kernel == GN_NONE);
  if (first->seconds != second->seconds)
    return first->seconds < second->seconds ? 1 : -1;
  return strcmp (kernels[first->kernel].name, kernels[second->kernel].name);
}

GArray *
gn_gpu_work_list (GnRun *run, GArray *rows)
{
  guint n_kernels, n_dispatches;
  const GnKernel *kernels = gn_kernels_get_kernels (gn_run_get_kernels (run), &n_kernels);
  const GnDispatch *dispatches =
      gn_kernels_get_dispatches (gn_run_get_kernels (run), &n_dispatches);
  g_autoptr (GArray) timed = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint *kernel_places = g_new0 (guint, n_kernels);
  g_autofree guint *places = g_new0 (guint, rows->len);
  g_autofree double *scratch = g_new (double, rows->len);
  Adder self = { gn_run_get_workload (run), timed, g_array_new (FALSE, FALSE, sizeof (GnGpuWork)),
                 places, scratch };

  self.architecture = gn_gpu_architecture_find (gn_workload_get_architecture (self.workload));
  g_array_append_vals (self.works, &(GnGpuWork){ GN_NONE }, 1);
  for (guint i = 0; i < rows->len; i++)
    {
      const GnDispatch *dispatch = &dispatches[g_array_index (rows, guint32, i)];
      guint *place = &kernel_places[dispatch->kernel];

      if (*place == 0)
        {
          *place = self.works->len;
          g_array_append_vals (self.works, &(GnGpuWork){ dispatch->kernel }, 1);
        }
      if (isnan (dispatch->duration_s))
        continue;
      places[timed->len] = *place;
      g_array_append_val (timed, g_array_index (rows, guint32, i));
      work_at (&self, 0)->seconds += dispatch->duration_s;
      work_at (&self, *place)->seconds += dispatch->duration_s;
    }

  add_flops (&self);
  add_bytes (&self);
  add_cycles (&self);
  g_array_sort_with_data (self.works, compare_works, (gpointer) kernels);
  return self.works;
}
