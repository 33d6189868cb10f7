#include "config.h"

#include <string.h>

#include "analysis/tree/gn-flat-profile.h"
#include "analysis/tree/gn-reduce.h"
#include "support/gn-test-files.h"
#include "support/gn-test-open.h"
#include "views/gn-convert.h"

typedef struct
{
  const char *fixture, *metric, *unit;
  guint cores;
  int n_spare; /* bytes whose loss cannot be noticed, or -1 if any line may be the last */
  const char *samples;
} Case;

static const Case cases[] = {
  { "call-trees/stacks.folded", "samples", NULL, 1, -1,
    "0 main - 5.5 1\n0 main;do it - 2.5 2.5\n0 main;do it again - 2 2\n" },
  { "call-trees/ranks.cali", "sum#time.duration.ns", "ns", 6, -1,
    "0 main - 7 4\n0 main;f(a,b=1) - 3 3\n" },
  { "call-trees/split.json", "time", NULL, 3, 1, "0 main - 3 0\n0 main;f - 3 3\n1 main - 4 4\n" },
  { "call-trees/shared.callgrind", "Ir", "", 1, 4,
    "0 main 0 55 10\n0 main;f 1 35 5\n0 main;f;leaf 3 30 30\n0 main;leaf 1 10 10\n" },
  { "call-trees/trace.json", "time", "us", 2, 1,
    "0:0 open 1 4 4\n1:0 out 1 1 0.8\n1:0 out;in 1 0.2 0.2\n1:0 next 1 5 5\n" },
  { "call-trees/evented.json", "time", "ms", 2, 1,
    "0:0 a 1 7 5\n0:0 a;b 1 2 2\n0:1 a - 2000 2000\n" },
  { "call-trees/literal.json", "time", NULL, 1, 1,
    "0 a - 6 1\n0 a;b;\nc - 5 5\n0 tiny - 1.25e-12 1.25e-12\n" },
  { "call-trees/paths.tau", "TIME", "us", 1, 0, "0:0 main 1 10 3\n0:0 main;f 2 7 7\n" },
};

static GnOpened *
open_fixture (const char *name)
{
  g_autofree char *text = gn_test_read_fixture (name);

  return gn_test_open_text (text, -1);
}

/* Takes ' for ". */
static GnOpened *
open_json (const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return gn_test_open_text (json, -1);
}

static void
test_format (gconstpointer data)
{
  const Case *format = data;
  g_autoptr (GnOpened) opened = open_fixture (format->fixture);
  GnRun *run = gn_test_only_run (opened);

  gn_assert_samples (run, format->metric, format->samples);
  g_assert_cmpstr (gn_test_find_metric (run, format->metric)->unit, ==, format->unit);
  g_assert_cmpuint (gn_run_get_cores (run), ==, format->cores);
  gn_test_check_encodings (format->fixture, format->metric);
  if (format->n_spare >= 0)
    gn_test_check_cuts (format->fixture, format->n_spare);
}

static GnTreeValues *
reduce (GnOpened *opened)
{
  return gn_reduce (gn_run_get_call_tree (gn_test_only_run (opened)), &GN_SELECTION_DEFAULT, NULL,
                    NULL);
}

static void
check_round_trip (GnOpened *opened, const char *format)
{
  g_autoptr (GnRunSet) runs = gn_run_set_new (opened->runs);
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  g_autoptr (GnTreeValues) before = reduce (opened), after = NULL;
  g_autoptr (GnOpened) reopened = NULL;
  g_autoptr (GPtrArray) notes = NULL;
  g_autoptr (GError) error = NULL;

  gn_run_set_pick (runs, 0, NULL);
  notes = gn_convert (gn_converters_find (format), runs, NULL, stream, NULL, &error);
  g_assert_no_error (error);
  reopened = gn_test_open_text (g_memory_output_stream_get_data (memory),
                                (gssize) g_memory_output_stream_get_data_size (memory));
  after = reduce (reopened);

  g_assert_cmpuint (gn_call_tree_get_n_nodes (after->tree), ==,
                    gn_call_tree_get_n_nodes (before->tree));
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (before->tree); node++)
    {
      const char *name = gn_call_tree_get_name (before->tree, node);

      if (g_str_equal (format, "folded") && g_str_equal (name, "b;\nc"))
        {
          name = "b: c";
          gn_assert_message (notes, "were changed");
        }
      g_assert_cmpstr (gn_call_tree_get_name (after->tree, node), ==, name);
      g_assert_cmpuint (after->nodes[node].parent, ==, before->nodes[node].parent);
      g_assert_cmpfloat (after->exclusive[node], ==, before->exclusive[node]);
      gn_assert_close (after->inclusive[node], before->inclusive[node]);
    }
}

static void
test_round_trip (gconstpointer format)
{
  g_autoptr (GString) chain = g_string_new ("main");
  g_autoptr (GnOpened) deep = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GnOpened) opened = open_fixture (cases[i].fixture);

      check_round_trip (opened, format);
    }
  for (guint i = 0; i < 100000; i++)
    g_string_append (chain, ";f");
  deep = gn_test_open_text (g_string_append (chain, " 3\n")->str, -1);
  check_round_trip (deep, format);
}

static void
test_exact_graph (void)
{
  g_autoptr (GnOpened) opened = open_fixture ("call-trees/shared.callgrind");
  GnCallTree *tree = gn_run_get_call_tree (gn_test_only_run (opened));
  const GnNode *leaf = &gn_call_tree_get_nodes (tree)[gn_call_tree_find_path (tree, "main;leaf")];
  g_autoptr (GnFlatProfile) flat = gn_flat_profile_new (tree, &GN_SELECTION_DEFAULT, NULL, NULL);
  g_autoptr (GnTreeValues) values = reduce (opened);
  g_autoptr (GnTreeValues) edges =
      gn_reduce (gn_call_tree_get_edges (tree), &GN_SELECTION_DEFAULT, NULL, NULL);

  gn_assert_contains (values->caption, "estimated");
  g_assert_cmpstr (gn_call_tree_get_string (tree, leaf->module), ==, "app");
  g_assert_cmpuint (leaf->line, ==, 20);
  gn_assert_close (flat->calls[leaf->name], 6);
  gn_assert_close (flat->inclusive[leaf->name], 40);
  gn_assert_close (edges->inclusive[gn_call_tree_find_path (edges->tree, "leaf;leaf")], 15);
}

static void
test_cycle (void)
{
  g_autoptr (GnOpened) opened = open_json (
      "{'graph': [{'0': {'data': {'name': 'a'}, 'children': [1]},"
      " '1': {'data': {'name': 'b'}, 'children': [0]}}],"
      " 'dataframe': [{'node': 0, 'nid': 7, 'time': 1}, {'node': 1, 'nid': 8, 'time': 2}]}");
  g_autoptr (GnTreeValues) values = reduce (opened);

  g_assert_cmpint (gn_call_tree_get_kind (values->tree), ==, GN_TREE_ESTIMATED);
  gn_assert_close (values->inclusive[GN_TREE_TOP], 3);
}

static void
test_short_tau_paths (void)
{
  g_autoptr (GnOpened) opened =
      open_json ("5 templated_functions\n'a' 1 1 1 7 0\n'b' 1 1 2 6 0\n"
                 "'c' 1 0 4 4 0\n'a => b' 1 1 2 6 0\n'b => c' 1 0 4 4 0\n");

  gn_assert_samples (gn_test_only_run (opened), "TIME",
                     "0:0 a 1 7 1\n0:0 a;b 1 6 2\n0:0 a;b;c 1 4 4\n");
}

static void
test_trace_files (void)
{
  static const int pids_and_starts[][2] = { { 1, 0 }, { 2, 5 }, { 3, 100 } };
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (pids_and_starts); i++)
    {
      g_autofree char *name = g_strdup_printf ("t%d", pids_and_starts[i][0]);
      g_autofree char *text = g_strdup_printf ("[{\"ph\":\"X\",\"pid\":%d,\"ts\":%d,\"dur\":10},\n",
                                               pids_and_starts[i][0], pids_and_starts[i][1]);

      g_free (gn_test_dir_write (dir, name, text, -1));
    }
  opened = gn_test_open (NULL, dir->path, NULL);
  g_assert_cmpuint (opened->runs->len, ==, 2);
  g_assert_cmpuint (gn_run_get_ranks (g_ptr_array_index (opened->runs, 0)), ==, 2);
  g_assert_true (gn_run_is_complete (g_ptr_array_index (opened->runs, 1)));
}

static void
test_unit (void)
{
  g_autoptr (GnLoadOptions) options = gn_load_options_new ();
  g_autoptr (GnOpened) unknown = NULL, known = NULL;

  g_assert_true (gn_options_parse (GN_OPTIONS (options), "unit", "msec", NULL));
  unknown = gn_test_open (options, gn_test_fixture ("call-trees/split.json"), NULL);
  known = gn_test_open (options, gn_test_fixture ("call-trees/trace.json"), NULL);
  g_assert_cmpstr (gn_test_find_metric (gn_test_only_run (unknown), "time")->unit, ==, "ms");
  g_assert_cmpstr (gn_test_find_metric (gn_test_only_run (known), "time")->unit, ==, "us");
}

static void
test_unused_unit (void)
{
  g_autoptr (GnLoadOptions) options = gn_load_options_new ();
  g_autoptr (GnOpened) both = NULL, settled = NULL;

  g_object_set (options, "unit", (const char *[]){ "TIME=usec", "nope=us", NULL }, NULL);
  both = gn_test_open (options, gn_test_fixture ("call-trees/stacks.folded"),
                       gn_test_fixture ("call-trees/split.json"), NULL);
  settled = gn_test_open (options, gn_test_fixture ("futile/time.yaml"), NULL);

  g_assert_cmpuint (both->warnings->len, ==, 1);
  gn_assert_message (both->warnings, "--unit nope=us has no effect, as no loaded call tree");
  gn_assert_message (settled->warnings, "--unit TIME=usec has no effect, as that metric’s unit");
}

static void
append_big_endian (GString *data, guint64 number)
{
  number = GUINT64_TO_BE (number);
  g_string_append_len (data, (const char *) &number, sizeof number);
}

/* Big-endian and compressed. Its inclusive rows are a, b, d, c. */
static void
test_cube (void)
{
  static const char anchor[] =
      "<cube><metric id='0' type='INCLUSIVE'><uniq_name>n</uniq_name><dtype>UINT64</dtype></metric>"
      "<region id='0'><name>a</name></region><region id='1'><name>b</name></region>"
      "<region id='2'><name>c</name></region><region id='3'><name>d</name></region>"
      "<cnode calleeId='0'><cnode calleeId='1'><cnode calleeId='2'/></cnode><cnode calleeId='3'/>"
      "</cnode><locationgroup><rank>2</rank><location Id='0'><rank>1</rank></location>"
      "</locationgroup></cube>";
  static const char index[] = "CUBEX.INDEX\0\0\0\1\0\0\1\0\0\0\4\0\0\0\0\0\0\0\1\0\0\0\2\0\0\0\3";
  const guint64 rows[] = { GUINT64_TO_BE (20), GUINT64_TO_BE (5), GUINT64_TO_BE (3),
                           GUINT64_TO_BE (6) };
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, -1);
  g_autoptr (GPtrArray) members = gn_test_files_new ();
  g_autoptr (GString) tar = NULL, data = g_string_new ("ZCUBEX.DATA");
  g_autoptr (GnOpened) opened = NULL, cut = NULL;
  char packed[128];
  gsize n_in, n_out;

  g_converter_convert (G_CONVERTER (zlib), rows, sizeof rows, packed, sizeof packed,
                       G_CONVERTER_INPUT_AT_END, &n_in, &n_out, NULL);
  append_big_endian (data, 1);
  append_big_endian (data, 0);
  append_big_endian (data, 0);
  append_big_endian (data, n_out);
  g_string_append_len (data, packed, (gssize) n_out);
  gn_test_files_add (members, "0.data", data->str, data->len);
  gn_test_files_add (members, "0.index", index, sizeof index - 1);
  gn_test_files_add (members, "anchor.xml", anchor, strlen (anchor));
  tar = gn_test_files_to_tar (members);

  opened = gn_test_open_text (tar->str, (gssize) tar->len);
  gn_assert_samples (gn_test_only_run (opened), "n",
                     "2:1 a - 20 12\n2:1 a;b - 5 0\n2:1 a;b;c - 6 6\n2:1 a;d - 3 3\n");
  cut = gn_test_open_text (tar->str, 1500);
  gn_assert_contains (gn_test_only_error (cut), "cut short");
}

static void
test_open_slice (void)
{
  g_autoptr (GnOpened) opened =
      gn_test_open_text ("[{\"ph\": \"B\", \"name\": \"main\", \"ts\": 1}, "
                         "{\"ph\": \"X\", \"name\": \"f\", \"ts\": 2, \"dur\": 3}]",
                         -1);
  GnRun *run = gn_test_only_run (opened);

  gn_assert_samples (run, "time", "0:0 main 1 4 1\n0:0 main;f 1 3 3\n");
  gn_assert_message (gn_run_get_warnings (run), "1 slice never ends");
}

/* A bare array may end anywhere, but gzip data may not. */
static void
test_cut_gzip_between_events (void)
{
  const gsize trailer_size = 8;
  g_autoptr (GBytes) gzip = gn_test_gzip ("[{\"ph\": \"X\", \"ts\": 2, \"dur\": 3},\n", -1);
  g_autoptr (GnOpened) opened =
      gn_test_open_text (g_bytes_get_data (gzip, NULL), g_bytes_get_size (gzip) - trailer_size);

  gn_assert_message (gn_run_get_warnings (gn_test_only_run (opened)), "cut short");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/", cases[i].fixture, NULL);

      g_test_add_data_func (path, &cases[i], test_format);
    }
  g_test_add_func ("/call-trees/exact-graph", test_exact_graph);
  g_test_add_func ("/call-trees/cycle", test_cycle);
  g_test_add_func ("/call-trees/short-tau-paths", test_short_tau_paths);
  g_test_add_func ("/call-trees/trace-files", test_trace_files);
  g_test_add_func ("/call-trees/unit", test_unit);
  g_test_add_func ("/call-trees/unused-unit", test_unused_unit);
  g_test_add_func ("/call-trees/cube", test_cube);
  g_test_add_data_func ("/call-trees/round-trip/folded", "folded", test_round_trip);
  g_test_add_data_func ("/call-trees/round-trip/speedscope", "speedscope", test_round_trip);
  g_test_add_data_func ("/call-trees/round-trip/hatchet", "hatchet", test_round_trip);
  g_test_add_func ("/call-trees/open-slice", test_open_slice);
  g_test_add_func ("/call-trees/cut-gzip-between-events", test_cut_gzip_between_events);
  return g_test_run ();
}
