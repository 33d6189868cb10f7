/* What a row about a kernel means, whether it comes from CSV or from nvprof's aligned text. */

#include "config.h"

#include "readers/nvidia/gn-gpu-table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/parsers/gn-number.h"

static gboolean
is_kernel (const char *name)
{
  return *name != '[' && *name != '\0';
}

void
gn_gpu_shares_add (GnGpuShares *self, guint64 line, double percent, double total_s)
{
  if (self->last_line == 0)
    *self = (GnGpuShares){ percent, total_s };
  self->percent += percent;
  self->total_s += total_s;
  self->last_line = line;
}

/* Percents that were rounded down fall short of 100 as well, so the first row, which is the
 * largest, must also have more of the time that is there than it claims. */
void
gn_gpu_shares_check (GnGpuShares *self, GnGpuLog *log)
{
  if (self->last_line > 0 && self->percent < 99 &&
      100 * self->first_s / self->total_s > self->first_percent + 1)
    gn_gpu_log_set_unfinished (log, self->last_line,
                               _ ("The table is cut short: its percents do not add up to 100"));
  *self = (GnGpuShares){ 0 };
}

void
gn_gpu_add_total (GnKernels *totals, const char *name, double calls, double total_s,
                  double median_s)
{
  if (is_kernel (name))
    gn_kernels_add_total (totals, gn_kernels_ensure (totals, name), (guint64) calls, total_s,
                          median_s);
}

/* Returns: where the number in brackets at the end of @text starts, as in "name [213]", or NULL */
static const char *
find_last_number (const char *text, const char *opening, guint64 *number)
{
  const char *start = g_strrstr (text, opening);
  gsize length = start != NULL ? strlen (start) : 0;

  return length > 3 && gn_parse_uint64 (start + 2, length - 3, number) ? start : NULL;
}

void
gn_gpu_log_add_launch (GnGpuLog *self, char *name, const char *device, double start_s,
                       double duration_s)
{
  GnDispatch dispatch = { .gpu = GN_NONE, .start_s = start_s, .duration_s = duration_s };
  const char *id;
  guint64 gpu;
  guint n;

  if (!is_kernel (name))
    return;
  gn_kernels_get_dispatches (self->launches, &n);
  dispatch.id = n;
  if ((id = find_last_number (name, " [", &dispatch.id)) != NULL)
    name[id - name] = '\0';
  if (find_last_number (device, " (", &gpu) != NULL)
    dispatch.gpu = MIN (gpu, GN_NONE);
  dispatch.kernel = gn_kernels_ensure (self->launches, name);
  gn_kernels_add_dispatch (self->launches, &dispatch);
  gn_gpu_log_set_device (self, device);
}

static gboolean
ends_with (const char *text, const char *suffix)
{
  return strlen (text) >= strlen (suffix) &&
         g_ascii_strcasecmp (text + strlen (text) - strlen (suffix), suffix) == 0;
}

void
gn_gpu_log_add_metric (GnGpuLog *self, GnCsv *csv, const char *kernel, const char *name,
                       const char *description, const char *text, double invocations)
{
  static const struct
  {
    const char *suffix, *unit;
    double factor;
  } forms[] = {
    { "TB/s", "B/s", 0x1p40 }, { "GB/s", "B/s", 0x1p30 },
    { "MB/s", "B/s", 0x1p20 }, { "KB/s", "B/s", 0x1p10 },
    { "B/s", "B/s", 1 },       { "%", "%", 1 },
    { ")", "of 10", 1 },       { "", "", 1 },
  };
  const char *level = strchr (text, '(');
  gsize form = 0, length;
  double value;

  text = level != NULL ? level + 1 : text;
  while (!ends_with (text, forms[form].suffix))
    form++;
  length = strlen (text) - strlen (forms[form].suffix);
  while (length > 0 && text[length - 1] == ' ')
    length--;
  if ((csv != NULL ? gn_csv_parse_number (csv, text, length, &value, NULL)
                   : gn_parse_double (text, length, &value)) &&
      isfinite (value))
    gn_kernels_add_value (
        self->counted,
        gn_kernels_ensure_counter (self->counted, name, forms[form].unit, description),
        gn_kernels_ensure (self->counted, kernel), value * forms[form].factor, invocations);
}
