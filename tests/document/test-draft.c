#include "config.h"

#include <glib/gstdio.h>

#include "document/gn-draft.h"
#include "gn-test-document.h"

static void
test_life (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *drafts = g_build_filename (dir->path, "state/drafts", NULL);
  g_autofree char *profile = g_build_filename (dir->path, "a", NULL);
  g_autoptr (GFile) analysis = g_file_new_build_filename (dir->path, "study.gnomon", NULL);
  g_autoptr (GnDocument) document = gn_document_new ();
  g_autoptr (GnDraft) draft = gn_draft_new (drafts);
  g_autoptr (GFile) folder = g_file_get_parent (gn_draft_get_file (draft));
  GStatBuf status;

  gn_test_write_profile (dir, "a", 1);
  gn_test_load_into (document, GN_LOAD_REPLACE, profile);
  gn_document_rename (document, gn_document_get_current (document), "mine");
  g_assert_null (gn_draft_adopt (drafts));
  g_assert_true (gn_draft_write (draft, document, "a [b]\nc", analysis, NULL));
  g_assert_cmpint (g_stat (g_file_peek_path (folder), &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0700);
  g_assert_null (gn_draft_adopt (drafts));

  g_object_unref (draft);
  draft = gn_draft_adopt (drafts);
  g_assert_nonnull (draft);
  g_assert_null (gn_draft_adopt (drafts));
  g_assert_cmpstr (gn_draft_get_title (draft), ==, "a [b]\nc");
  g_assert_true (g_file_equal (gn_draft_get_analysis (draft), analysis));
  gn_document_replace (document, NULL);
  gn_test_load_into (document, GN_LOAD_REPLACE, g_file_peek_path (gn_draft_get_file (draft)));
  gn_assert_list (document, "0:mine*");

  /* A write that was on its way must not bring it back. */
  gn_draft_discard (draft);
  g_assert_true (gn_draft_write (draft, document, "late", NULL, NULL));
  g_assert_false (g_file_query_exists (folder, NULL));
}

static void
test_no_room (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *drafts = g_build_filename (dir->path, "file/drafts", NULL);
  g_autoptr (GnDocument) document = gn_document_new ();
  g_autoptr (GnDraft) draft = gn_draft_new (drafts);
  g_autoptr (GError) error = NULL;

  gn_test_write_profile (dir, "file", 1);
  g_assert_false (gn_draft_write (draft, document, "title", NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_DIRECTORY);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/draft/life", test_life);
  g_test_add_func ("/draft/no-room", test_no_room);
  return g_test_run ();
}
