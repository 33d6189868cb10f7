#include "config.h"

#include "app/pages/gn-kernels-page.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-dispatch-filter.h"
#include "app/gn-widgets.h"
#include "app/pages/gn-page-private.h"
#include "model/gpu/gn-workload.h"
#include "views/gpu/gn-kernel-rows.h"
#include "views/gpu/gn-kernels-view.h"

struct _GnKernelsPage
{
  GnPage parent_instance;

  GtkWidget *filter_bar;
  GtkLabel *filter_label;
  GtkWidget *clear_button;

  GnView *target;
  GArray *keys; /* nullable; guint64, by row: the kernel's rank or the launch's id */
  gboolean lists_launches;
  gboolean is_applying; /* the target's change comes from this page */
};

#define NO_KEY G_MAXUINT64

G_DEFINE_FINAL_TYPE (GnKernelsPage, gn_kernels_page, GN_TYPE_PAGE)

static const char *
get_filter_name (GnKernelsPage *self)
{
  return self->lists_launches ? "dispatch" : "kernel";
}

/* Filters count kernels in the first run that the target shows. Returns: (nullable) */
static GnKernels *
find_ranked_kernels (GnKernelsPage *self)
{
  g_autoptr (GnRunSet) runs =
      gn_document_pick_runs (gn_page_get_private (GN_PAGE (self))->document, self->target);
  g_autoptr (GPtrArray) entries = gn_view_list_supported (self->target, runs);

  gn_order_for_comparison (entries, runs);
  return entries->len > 0 ? gn_run_get_kernels (((const GnRunEntry *) entries->pdata[0])->run)
                          : NULL;
}

static GArray *
list_launch_keys (GnKernels *kernels)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint64));
  guint n;
  const GnDispatch *launches = gn_kernels_get_dispatches (kernels, &n);

  for (guint i = 0; i < n; i++)
    g_array_append_val (keys, launches[i].id);
  return keys;
}

/* Returns: (nullable): the kernel in @row, or NULL after the last */
static const char *
get_name (GnResult *result, guint row)
{
  GArray *ranking = GN_IS_KERNELS_RESULT (result) ? GN_KERNELS_RESULT (result)->ranking : NULL;
  GPtrArray *names = GN_IS_KERNEL_ROWS (result) ? GN_KERNEL_ROWS (result)->names : NULL;

  if (ranking != NULL && row < ranking->len)
    return g_array_index (ranking, GnRankedRow, row).name;
  return names != NULL && row < names->len ? names->pdata[row] : NULL;
}

static GArray *
list_kernel_keys (GnResult *result, GnKernels *ranked)
{
  g_autoptr (GHashTable) ranks = gn_kernels_map_ranks (ranked);
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (guint row = 0; get_name (result, row) != NULL; row++)
    {
      guint32 rank = gn_kernel_ranks_find (ranks, get_name (result, row));
      guint64 key = rank != GN_NONE ? rank : NO_KEY;

      g_array_append_val (keys, key);
    }
  return keys;
}

/* The chart has one selection. A kernel of several runs has a row for each, and the last is lit. */
static void
show_chosen_in_chart (GnKernelsPage *self)
{
  GtkBitset *rows = gn_table_view_get_chosen (gn_page_get_table_view (GN_PAGE (self)));
  guint first = gtk_bitset_get_minimum (rows), last = gtk_bitset_get_maximum (rows);
  gboolean is_one =
      gtk_bitset_get_size (rows) == 1 ||
      (first < last && self->keys != NULL && last < self->keys->len &&
       g_array_index (self->keys, guint64, first) == g_array_index (self->keys, guint64, last));

  gn_chart_view_select_item (gn_page_get_chart_view (GN_PAGE (self)), is_one ? last : GN_NONE);
}

static void
update_filter_bar (GnKernelsPage *self)
{
  GnOptions *target = GN_OPTIONS (self->target);
  gboolean is_filtered =
      gn_options_is_set (target, "kernel") || gn_options_is_set (target, "dispatch");
  gboolean is_here =
      !gtk_bitset_is_empty (gn_table_view_get_chosen (gn_page_get_table_view (GN_PAGE (self))));

  gtk_label_set_text (self->filter_label,
                      !is_filtered ? _ ("Select kernels to see their memory traffic and metrics")
                      : is_here
                          ? _ ("Memory, Metrics and Raw show only the selection")
                          : _ ("Memory, Metrics and Raw are narrowed by an earlier selection"));
  gtk_widget_set_sensitive (self->clear_button, is_filtered);
}

/* Returns: (transfer full): the keys of @rows, with neighbours joined: "0-3,7" */
static char *
spell_ranges (GArray *keys, GtkBitset *rows)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < keys->len; row++)
    {
      const guint64 *key = &g_array_index (keys, guint64, row);
      guint n_more = 0;

      if (!gtk_bitset_contains (rows, row) || *key == NO_KEY)
        continue;
      while (gtk_bitset_contains (rows, row + n_more + 1) && key[n_more + 1] == *key + n_more + 1)
        n_more++;
      g_string_append_printf (text, "%s%" G_GUINT64_FORMAT, text->len > 0 ? "," : "", *key);
      if (n_more > 0)
        g_string_append_printf (text, "-%" G_GUINT64_FORMAT, key[n_more]);
      row += n_more;
    }
  return g_string_free (text, FALSE);
}

static void
apply_selection (GnKernelsPage *self)
{
  GnOptions *target = GN_OPTIONS (self->target);
  g_autofree char *ranges = NULL;

  if (self->keys == NULL)
    return;

  ranges =
      spell_ranges (self->keys, gn_table_view_get_chosen (gn_page_get_table_view (GN_PAGE (self))));
  self->is_applying = TRUE;
  /* The pages of counters are narrowed to the chosen launches, and a kernel is chosen among those.
   */
  if (GN_IS_KERNELS_VIEW (gn_page_get_view (GN_PAGE (self))) || *ranges == '\0')
    gn_options_unset (target, "dispatch");
  gn_options_unset (target, "kernel");
  if (*ranges != '\0')
    gn_options_parse (target, get_filter_name (self), ranges, NULL);
  self->is_applying = FALSE;
  update_filter_bar (self);
}

/* The filter may have been changed on another page. */
static void
select_filtered_rows (GnKernelsPage *self)
{
  g_autoptr (GtkBitset) rows = gtk_bitset_new_empty ();
  g_autoptr (GArray) ranges = gn_ranges_new ();

  if (self->keys == NULL)
    return;

  for (const char *const *item = gn_options_get_list (self->target, get_filter_name (self));
       *item != NULL; item++)
    gn_ranges_parse (ranges, *item);
  for (guint row = 0; row < self->keys->len && ranges->len > 0; row++)
    if (gn_ranges_contain (ranges, g_array_index (self->keys, guint64, row)))
      gtk_bitset_add (rows, row);
  gn_table_view_choose (gn_page_get_table_view (GN_PAGE (self)), rows);
  show_chosen_in_chart (self);
  update_filter_bar (self);
}

static void
chosen_cb (GnKernelsPage *self)
{
  show_chosen_in_chart (self);
  apply_selection (self);
}

static void
gn_kernels_page_mark_selected (GnPage *page, GnMark mark)
{
  g_autoptr (GtkBitset) rows =
      gtk_bitset_new_range (mark.item != GN_NONE ? mark.item : 0, mark.item != GN_NONE);

  /* A roof, or an entry of the key, is no other choice of kernels. */
  if (mark.item == GN_NONE && mark.group != GN_NONE)
    return;
  gn_table_view_choose (gn_page_get_table_view (page), rows);
  apply_selection (GN_KERNELS_PAGE (page));
}

static void
gn_kernels_page_reset (GnPage *page)
{
  gn_chart_view_set_selection (gn_page_get_chart_view (page), GN_NO_MARK);
  gn_kernels_page_mark_selected (page, GN_NO_MARK);
}

static void
show_details (GnKernelsPage *self)
{
  GnLink link = { GN_LINK_CLICK, NULL, GN_OPTIONS (self->target), GN_NONE };

  if (self->keys != NULL)
    g_signal_emit_by_name (self, "follow-link", &link);
}

static void
gn_kernels_page_row_activated (GnPage *page, guint32 row)
{
  show_details (GN_KERNELS_PAGE (page));
}

static void
gn_kernels_page_show_result (GnPage *page, GnResult *result)
{
  GnKernelsPage *self = GN_KERNELS_PAGE (page);
  GnRunSet *runs = gn_page_get_private (page)->runs;
  GnKernels *ranked = NULL;

  GN_PAGE_CLASS (gn_kernels_page_parent_class)->show_result (page, result);
  g_clear_pointer (&self->keys, g_array_unref);
  if (GN_IS_KERNEL_ROWS (result) ||
      (GN_IS_KERNELS_RESULT (result) &&
       gn_run_get_workload (gn_run_set_get_picked (runs, 0)->run) != NULL))
    ranked = find_ranked_kernels (self);
  gtk_widget_set_visible (self->filter_bar, ranked != NULL);
  if (ranked == NULL)
    return;

  self->lists_launches =
      GN_IS_KERNELS_RESULT (result) && GN_KERNELS_RESULT (result)->ranking == NULL;
  self->keys = self->lists_launches ? list_launch_keys (GN_KERNELS_RESULT (result)->kernels)
                                    : list_kernel_keys (result, ranked);
  select_filtered_rows (self);
}

/* While the page was hidden, other runs may have been ticked, and the filter changed. */
static void
map_cb (GnKernelsPage *self)
{
  if (gn_page_get_result (GN_PAGE (self)) != NULL)
    gn_kernels_page_show_result (GN_PAGE (self), gn_page_get_result (GN_PAGE (self)));
}

static void
gn_kernels_page_finalize (GObject *object)
{
  GnKernelsPage *self = GN_KERNELS_PAGE (object);

  g_clear_object (&self->target);
  g_clear_pointer (&self->keys, g_array_unref);

  G_OBJECT_CLASS (gn_kernels_page_parent_class)->finalize (object);
}

static void
gn_kernels_page_class_init (GnKernelsPageClass *klass)
{
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gn_kernels_page_finalize;
  page_class->show_result = gn_kernels_page_show_result;
  page_class->mark_selected = gn_kernels_page_mark_selected;
  page_class->row_activated = gn_kernels_page_row_activated;
  page_class->reset = gn_kernels_page_reset;
}

static GtkWidget *
add_button (GnKernelsPage *self, const char *label, GCallback clicked)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  g_signal_connect_swapped (button, "clicked", clicked, self);
  gtk_box_append (GTK_BOX (self->filter_bar), button);
  return button;
}

static void
gn_kernels_page_init (GnKernelsPage *self)
{
  GnTableView *table_view = gn_page_get_table_view (GN_PAGE (self));

  gn_table_view_allow_several (table_view);
  g_signal_connect_object (table_view, "chosen", G_CALLBACK (chosen_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (map_cb), NULL);

  self->filter_bar = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->filter_bar, "pane-header");
  self->filter_label = GTK_LABEL (gn_line_new ("", "dim-label"));
  g_object_set (self->filter_label, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                "margin-start", 4, NULL);
  gtk_box_append (GTK_BOX (self->filter_bar), GTK_WIDGET (self->filter_label));
  self->clear_button = add_button (self, _ ("Clear"), G_CALLBACK (gn_kernels_page_reset));
  add_button (self, _ ("Show Memory"), G_CALLBACK (show_details));
}

/* Back and Forward change the selection too. */
static void
follow_target_cb (GnKernelsPage *self)
{
  if (!self->is_applying && gtk_widget_get_mapped (GTK_WIDGET (self)))
    select_filtered_rows (self);
}

void
gn_kernels_page_set_target (GnKernelsPage *self, GnView *details)
{
  GnPage *page = GN_PAGE (self);

  self->target = g_object_ref (details);
  g_signal_connect_object (details, "notify", G_CALLBACK (follow_target_cb), self,
                           G_CONNECT_SWAPPED);
  /* Where the table starts folded, the bar must stay in sight without it. */
  gtk_box_append (GN_VIEW_GET_CLASS (gn_page_get_view (page))->has_long_table
                      ? gn_page_get_chart_box (page)
                      : gn_page_get_table_box (page),
                  self->filter_bar);
}
