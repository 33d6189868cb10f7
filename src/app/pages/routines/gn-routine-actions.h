/* What can be done with a routine on a page of a call tree: the actions "routine.*", their keys,
 * and their menu, which the rows of the table have too.
 */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_ROUTINE_ACTIONS (gn_routine_actions_get_type ())
G_DECLARE_FINAL_TYPE (GnRoutineActions, gn_routine_actions, GN, ROUTINE_ACTIONS, GObject)

/* Adds them to @page. Returns: (transfer full) */
GnRoutineActions *gn_routine_actions_new (GnPage *page);

/* @values: (nullable). @node: the top for no routine. @root: the node that is zoomed in on */
void gn_routine_actions_set_routine (GnRoutineActions *self, GnTreeValues *values, guint32 node,
                                     guint32 root);

/* Returns: (transfer none): the menu. Its first section is for ways to look at the routine. */
GMenuModel *gn_routine_actions_get_menu (GnRoutineActions *self);
void gn_routine_actions_add_way (GnRoutineActions *self, const char *label, const char *action);

/* The zoom is the option "root" of the view, so that exports, Back and the other page follow it. */
void gn_page_set_root (GnPage *page, GnTreeValues *values, guint32 node);
/* Sets that option to @node, which is on screen, if it names a routine that @values lack. */
void gn_page_correct_root (GnPage *page, GnTreeValues *values, guint32 node);
