/* Messages and questions. @parent is any widget in the window that they belong to. */

#pragma once

#include <adwaita.h>

void gn_show_message (gpointer parent, const char *heading, const char *message);

/* @messages: (element-type utf8) */
void gn_show_messages (gpointer parent, const char *heading, GPtrArray *messages);

/* Presents @content (nullable) with Cancel and a default button, whose response is @response. */
AdwMessageDialog *gn_ask (gpointer parent, const char *heading, GtkWidget *content,
                          const char *response, const char *label);

/* Closes a dialog, but not from under a question that is still being answered. */
void gn_dialog_close_soon (GtkWindow *dialog);

/* An entry for such a dialog, in which Enter accepts. */
GtkEditable *gn_entry_new (const char *purpose);

/* A passing remark, as plain text. The content of the window is an AdwToastOverlay. */
void gn_show_toast (gpointer parent, const char *text);
/* Likewise, with a button for @action. Returns: (transfer none) */
AdwToast *gn_show_toast_with_button (gpointer parent, const char *text, const char *label,
                                     const char *action);
