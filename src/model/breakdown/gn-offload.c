#include "config.h"

#include "model/breakdown/gn-offload.h"

static const struct
{
  const char *suffix, *unit;
} steps[] = { { "", "B" }, { "k", "KiB" }, { "m", "MiB" }, { "g", "GiB" }, { "t", "TiB" } };

guint64
gn_run_get_payload (GnRun *run)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (run);

  return breakdown != NULL ? gn_breakdown_get_size (breakdown) : 0;
}

int
gn_compare_payloads (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (gn_run_get_payload (*(GnRun *const *) a),
                     gn_run_get_payload (*(GnRun *const *) b));
}

guint64
gn_payload_parse (const char *label)
{
  char *suffix;
  guint64 count = g_ascii_strtoull (label, &suffix, 10);

  for (gsize i = 0; g_ascii_isdigit (*label) && i < G_N_ELEMENTS (steps); i++)
    if (g_ascii_strcasecmp (suffix, steps[i].suffix) == 0 && count < G_MAXUINT64 >> (10 * i))
      return count << (10 * i);
  return 0;
}

/* Returns: the largest step that divides @bytes, which it is divided by */
static gsize
reduce (guint64 *bytes)
{
  gsize step = 0;

  for (; step + 1 < G_N_ELEMENTS (steps) && *bytes > 0 && *bytes % 1024 == 0; step++)
    *bytes /= 1024;
  return step;
}

char *
gn_payload_to_label (guint64 bytes)
{
  gsize step = reduce (&bytes);

  return g_strdup_printf ("%" G_GUINT64_FORMAT "%s", bytes, steps[step].suffix);
}

char *
gn_payload_format (guint64 bytes)
{
  gsize step = reduce (&bytes);

  return g_strdup_printf ("%" G_GUINT64_FORMAT " %s", bytes, steps[step].unit);
}
