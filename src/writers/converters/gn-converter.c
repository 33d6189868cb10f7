#include "config.h"

#include "writers/converters/gn-converter.h"

const GnConverter *const gn_converters[] = {
  &gn_final_stat_converter, &gn_aggregated_converter, &gn_folded_converter,
  &gn_speedscope_converter, &gn_hatchet_converter,    NULL,
};

const GnConverter *
gn_converters_find (const char *id)
{
  for (gsize i = 0; gn_converters[i] != NULL; i++)
    if (g_ascii_strcasecmp (gn_converters[i]->id, id) == 0)
      return gn_converters[i];
  return NULL;
}

guint
gn_converter_count_supported (const GnConverter *self, GnRunSet *runs, const GnRunEntry **first)
{
  guint count = 0;

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (self->supports (gn_run_set_get_picked (runs, i)->run) && count++ == 0 && first != NULL)
      *first = gn_run_set_get_picked (runs, i);
  return count;
}

void
gn_conversion_add_note (GnConversion *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_ptr_array_add (self->notes, g_strdup_vprintf (format, args));
  va_end (args);
}
