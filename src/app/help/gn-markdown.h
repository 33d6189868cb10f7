/* Shows the Markdown of the manual: headings, paragraphs, lists, tables and indented code, with
 * emphasis, code and links in them. Pictures are left out.
 */

#pragma once

#include <gtk/gtk.h>

/* Whether a link to @target can be followed; others are shown as plain text. */
typedef gboolean (*GnLinkFilter) (const char *target);

/* A click on a link activates the action "manual.open" with its target.
 * Returns: (transfer floating): a box, whose headings have their anchors as widget names */
GtkWidget *gn_markdown_new (const char *text, GnLinkFilter can_follow);
