#include "config.h"

#include "app/gn-settings.h"

#include "io/gn-installation.h"

static GSettingsSchema *
find_schema_in (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, APPLICATION_ID, FALSE) : NULL;
}

/* The schema that belongs to this very program comes first, so that it runs from its build folder
 * or from any prefix with no environment set, even beside an older installed version. */
static GSettingsSchema *
find_schema (void)
{
  static const char *const beside_program[] = { "../../data", "../share/glib-2.0/schemas" };
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();

  for (gsize i = 0; i < G_N_ELEMENTS (beside_program); i++)
    {
      g_autofree char *folder = gn_path_beside_program (beside_program[i]);
      GSettingsSchema *schema = folder != NULL ? find_schema_in (folder) : NULL;

      if (schema != NULL)
        return schema;
    }
  return installed != NULL ? g_settings_schema_source_lookup (installed, APPLICATION_ID, TRUE)
                           : NULL;
}

GSettings *
gn_settings_get (void)
{
  static GSettings *settings;

  if (settings == NULL)
    {
      g_autoptr (GSettingsSchema) schema = find_schema ();

      if (schema == NULL)
        g_error ("The settings schema %s is not installed", APPLICATION_ID);
      settings = g_settings_new_full (schema, NULL, NULL);
    }
  return settings;
}

static gpointer
restore (gpointer options, const char *key)
{
  g_autoptr (GVariant) stored = g_settings_get_value (gn_settings_get (), key);
  const char *name, *text;
  GVariantIter iter;

  /* A stored value that is not valid leaves the default. */
  g_variant_iter_init (&iter, stored);
  while (g_variant_iter_next (&iter, "{&s&s}", &name, &text))
    if (gn_options_find (options, name) != NULL)
      gn_options_parse (options, name, text, NULL);
  return options;
}

static void
keep (gpointer options, const char *key, const char *const *names)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{ss}"));
  for (; *names != NULL; names++)
    if (gn_options_find (options, *names) != NULL && gn_options_is_set (options, *names))
      g_variant_builder_add (&builder, "{ss}", *names, gn_options_get_text (options, *names));
  g_settings_set_value (gn_settings_get (), key, g_variant_builder_end (&builder));
}

GnFigure *
gn_settings_get_figure (void)
{
  return restore (gn_figure_new (), "export-options");
}

void
gn_settings_save_figure (GnFigure *figure)
{
  static const char *const names[] = {
    "preset", "size", "dpi", "font", "font-size", "theme", NULL
  };

  keep (figure, "export-options", names);
}

GnImageFormats
gn_settings_get_formats (void)
{
  return GN_IMAGE_BIT (g_settings_get_enum (gn_settings_get (), "export-format")) |
         g_settings_get_flags (gn_settings_get (), "export-more-formats");
}

void
gn_settings_save_formats (GnImageFormats formats)
{
  int first = g_bit_nth_lsf (formats, -1);

  g_settings_set_enum (gn_settings_get (), "export-format", first);
  g_settings_set_flags (gn_settings_get (), "export-more-formats", formats & ~GN_IMAGE_BIT (first));
}

GnLoadOptions *
gn_settings_get_load_options (void)
{
  return restore (gn_load_options_new (), "load-options");
}

void
gn_settings_save_load_options (GnLoadOptions *options)
{
  static const char *const names[] = { "panels", NULL };

  keep (options, "load-options", names);
}
