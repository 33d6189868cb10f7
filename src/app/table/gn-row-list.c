#include "config.h"

#include "app/table/gn-row-list.h"

#include "app/gn-task.h"
#include "app/table/gn-open-rows.h"
#include "app/table/gn-row-order.h"

/* GTK makes widgets for some 200 rows at once, whatever is in sight, which would stall the window.
 * So it learns of that many in steps, with a frame between them. */
#define N_ROWS_WITH_WIDGETS 240
#define ROWS_PER_STEP 40

struct _GnRowList
{
  GObject parent_instance;

  GnTable *table;
  GnTreeValues *tree;
  guint32 root;
  GnOpenRows *open;
  GArray *order;     /* from gn_row_order_new(), or NULL while unsorted */
  GArray *shown;     /* guint32: ids */
  guint n_announced; /* how many of those the model admits to */
  guint first_new;   /* where the rows start that are being announced */
  guint announce_source;
  GCancellable *sort_task;
};

typedef struct
{
  GnTable *table;
  GnTreeValues *tree;
  guint column;
  gboolean descending;
} Sort;

/* A stretch of a tree's children. */
typedef struct
{
  guint32 start, end;
} Siblings;

enum
{
  SIGNAL_REFILLED,
  SIGNAL_SORTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (GnRowList, gn_row_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return GN_ROW_LIST (model)->n_announced;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

/* Appends the rows that show below @node when it is expanded. */
static void
list_descendants (GnRowList *self, guint32 node, GArray *rows)
{
  const guint32 *first_child = self->tree->first_child;
  const guint32 *children =
      self->order != NULL ? &g_array_index (self->order, guint32, 0) : self->tree->children;
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Siblings));

  g_array_append_vals (stack, &(Siblings){ first_child[node], first_child[node + 1] }, 1);
  while (stack->len > 0)
    {
      Siblings *rest = &g_array_index (stack, Siblings, stack->len - 1);
      guint32 start = rest->start, open = GN_NONE;

      while (rest->start < rest->end && open == GN_NONE)
        if (gn_open_rows_get (self->open, children[rest->start++]))
          open = children[rest->start - 1];
      g_array_append_vals (rows, children + start, rest->start - start);
      if (open != GN_NONE)
        g_array_append_vals (stack, &(Siblings){ first_child[open], first_child[open + 1] }, 1);
      else
        g_array_set_size (stack, stack->len - 1);
    }
}

/* Only the change in length is signalled to GTK, which would otherwise make a thousand widgets
 * anew. */
static void
announce (GnRowList *self, guint n_rows)
{
  guint n_before = self->n_announced, n_kept = MIN (n_before, n_rows);

  g_clear_handle_id (&self->announce_source, g_source_remove);
  self->n_announced = n_rows;
  if (n_before != n_rows)
    g_list_model_items_changed (G_LIST_MODEL (self), n_kept, n_before - n_kept, n_rows - n_kept);
}

static gboolean
announce_more (gpointer data)
{
  GnRowList *self = data;
  guint n_rows = self->n_announced + ROWS_PER_STEP;

  announce (self, n_rows > self->first_new + N_ROWS_WITH_WIDGETS ? self->shown->len
                                                                 : MIN (n_rows, self->shown->len));
  if (self->n_announced < self->shown->len)
    self->announce_source = g_idle_add (announce_more, self);
  return G_SOURCE_REMOVE;
}

/* @added: (nullable) */
static void
splice (GnRowList *self, guint position, guint n_removed, GArray *added)
{
  guint n_added = added != NULL ? added->len : 0;

  announce (self, self->shown->len);
  g_array_remove_range (self->shown, position, n_removed);
  g_array_insert_vals (self->shown, position, added != NULL ? added->data : NULL, n_added);
  self->n_announced = self->shown->len;
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}

static void
relist (GnRowList *self, gboolean is_other)
{
  g_array_set_size (self->shown, 0);
  if (self->tree != NULL)
    {
      if (self->root != GN_TREE_TOP)
        g_array_append_val (self->shown, self->root);
      if (gn_open_rows_get (self->open, self->root))
        list_descendants (self, self->root, self->shown);
    }
  else if (self->order != NULL)
    {
      g_array_append_vals (self->shown, self->order->data, self->order->len);
    }
  else if (self->table != NULL)
    {
      g_array_set_size (self->shown, gn_table_get_n_rows (self->table));
      for (guint32 id = 0; id < self->shown->len; id++)
        g_array_index (self->shown, guint32, id) = id;
    }

  self->first_new = 0;
  announce_more (self);
  g_signal_emit (self, signals[SIGNAL_REFILLED], 0, is_other);
}

static gpointer
sort_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Sort *sort = input;

  return gn_row_order_new (sort->table, sort->tree, sort->column, sort->descending);
}

static void
sort_done (gpointer owner, gpointer input, gpointer order, const GError *error)
{
  GnRowList *self = owner;

  g_clear_pointer (&self->order, g_array_unref);
  self->order = g_array_ref (order);
  relist (self, TRUE);
  g_signal_emit (self, signals[SIGNAL_SORTED], 0);
}

static void
sort_free (gpointer data)
{
  Sort *sort = data;

  g_object_unref (sort->table);
  g_clear_object (&sort->tree);
  g_free (sort);
}

static void
gn_row_list_finalize (GObject *object)
{
  GnRowList *self = GN_ROW_LIST (object);

  gn_task_cancel (&self->sort_task);
  g_clear_handle_id (&self->announce_source, g_source_remove);
  g_clear_object (&self->table);
  g_clear_object (&self->tree);
  g_clear_pointer (&self->order, g_array_unref);
  g_array_unref (self->shown);
  gn_open_rows_free (self->open);

  G_OBJECT_CLASS (gn_row_list_parent_class)->finalize (object);
}

static void
gn_row_list_class_init (GnRowListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_row_list_finalize;

  signals[SIGNAL_REFILLED] = g_signal_new ("refilled", GN_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                           NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  signals[SIGNAL_SORTED] = g_signal_new ("sorted", GN_TYPE_ROW_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_row_list_init (GnRowList *self)
{
  self->open = gn_open_rows_new ();
  self->shown = g_array_new (FALSE, FALSE, sizeof (guint32));
}

GnRowList *
gn_row_list_new (void)
{
  return g_object_new (GN_TYPE_ROW_LIST, NULL);
}

void
gn_row_list_clear (GnRowList *self)
{
  gn_task_cancel (&self->sort_task);
  announce (self, 0);
  g_array_set_size (self->shown, 0);
}

void
gn_row_list_set_table (GnRowList *self, GnTable *table, GnTreeValues *tree, guint32 root)
{
  gboolean is_other = gn_open_rows_set_tree (self->open, tree, root);

  gn_task_cancel (&self->sort_task);
  g_set_object (&self->table, table);
  g_set_object (&self->tree, tree);
  g_clear_pointer (&self->order, g_array_unref);
  self->root = root;

  relist (self, is_other);
}

void
gn_row_list_sort (GnRowList *self, guint column, gboolean descending)
{
  static const GnTask task = { sort_work, sort_done, sort_free, (GDestroyNotify) g_array_unref };
  Sort *sort = g_new0 (Sort, 1);

  sort->table = g_object_ref (self->table);
  g_set_object (&sort->tree, self->tree);
  sort->column = column;
  sort->descending = descending;
  gn_task_start (&self->sort_task, &task, self, sort);
}

guint32
gn_row_list_get_id (GnRowList *self, guint position)
{
  return position < self->shown->len ? g_array_index (self->shown, guint32, position) : GN_NONE;
}

static guint
find_position (GnRowList *self, guint32 id)
{
  for (guint position = 0; position < self->shown->len; position++)
    if (g_array_index (self->shown, guint32, position) == id)
      {
        if (position >= self->n_announced)
          announce (self, self->shown->len);
        return position;
      }
  return GN_NONE;
}

guint
gn_row_list_reveal (GnRowList *self, guint32 id)
{
  guint32 outermost_closed = GN_NONE;

  if (self->tree == NULL || id == GN_NONE)
    return find_position (self, id);
  if (!gn_node_is_within (self->tree->nodes, id, self->root) ||
      !gn_tree_values_has_node (self->tree, id))
    return GN_NONE;

  /* Open all but the outermost quietly, so that the list changes once. */
  for (guint32 node = id; node != self->root;)
    {
      node = self->tree->nodes[node].parent;
      if (gn_open_rows_get (self->open, node))
        continue;
      if (outermost_closed != GN_NONE)
        gn_open_rows_set (self->open, outermost_closed, TRUE);
      outermost_closed = node;
    }
  if (outermost_closed != GN_NONE)
    gn_row_list_set_expanded (self, find_position (self, outermost_closed), TRUE);
  return find_position (self, id);
}

guint
gn_row_list_get_level (GnRowList *self, guint32 id)
{
  return self->tree != NULL
             ? self->tree->nodes[id].depth - MAX (self->tree->nodes[self->root].depth, 1)
             : 0;
}

gboolean
gn_row_list_is_expandable (GnRowList *self, guint32 id)
{
  return self->tree != NULL && id != GN_NONE &&
         self->tree->first_child[id + 1] > self->tree->first_child[id];
}

gboolean
gn_row_list_is_expanded (GnRowList *self, guint32 id)
{
  return gn_row_list_is_expandable (self, id) && gn_open_rows_get (self->open, id);
}

void
gn_row_list_set_expanded (GnRowList *self, guint position, gboolean expanded)
{
  guint32 id = gn_row_list_get_id (self, position);
  g_autoptr (GArray) below = NULL;

  if (!gn_row_list_is_expandable (self, id) || gn_open_rows_get (self->open, id) == expanded)
    return;

  gn_open_rows_set (self->open, id, expanded);
  below = g_array_new (FALSE, FALSE, sizeof (guint32));
  list_descendants (self, id, below);
  if (expanded && below->len > N_ROWS_WITH_WIDGETS)
    {
      self->first_new = position + 1;
      announce (self, self->first_new);
      g_array_insert_vals (self->shown, position + 1, below->data, below->len);
      announce_more (self);
    }
  else if (expanded)
    splice (self, position + 1, 0, below);
  else
    splice (self, position + 1, below->len, NULL);
}
