#include "config.h"

#include "gn-test-document.h"

#include "analysis/compare/gn-repeats.h"

void
gn_test_write_profile (GnTestDir *dir, const char *name, guint weight)
{
  g_autofree char *text = g_strdup_printf ("main;solve %u\nmain;write 0\n", weight);

  g_free (gn_test_dir_write (dir, name, text, -1));
}

GnLoad *
gn_test_load (GnDocument *document, GnLoadMode mode, const char *path)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) error = NULL;
  GnLoad *load = gn_load_new (document, mode);

  g_ptr_array_add (inputs, g_file_new_for_path (path));
  gn_load_run (load, inputs, NULL, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  return load;
}

void
gn_test_load_into (GnDocument *document, GnLoadMode mode, const char *path)
{
  g_autoptr (GnLoad) load = gn_test_load (document, mode, path);

  gn_load_apply (load, document);
}

GnRunId
gn_test_find_run (GnDocument *document, const char *label)
{
  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    if (g_str_equal (gn_document_get_entry (document, i)->label, label))
      return gn_document_get_entry (document, i)->id;
  g_error ("No run is called %s", label);
}

GnRun *
gn_test_average (GnDocument *document, const char *labels)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  g_auto (GStrv) each = g_strsplit (labels, "|", -1);

  for (char **label = each; *label != NULL; label++)
    g_ptr_array_add (runs,
                     gn_document_find_entry (document, gn_test_find_run (document, *label))->run);
  return gn_repeats_group (runs, NULL);
}

char *
gn_test_describe_list (GnDocument *document)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    {
      const GnRunEntry *entry = gn_document_get_entry (document, i);

      g_string_append_printf (text, "%s%u:%s%s%s%s", i > 0 ? "|" : "", entry->number, entry->label,
                              gn_document_is_ticked (document, entry->id) ? "" : "-",
                              gn_document_get_current (document) == entry->id ? "*" : "",
                              gn_document_get_baseline (document) == entry->id ? "^" : "");
    }
  return g_string_free (text, FALSE);
}
