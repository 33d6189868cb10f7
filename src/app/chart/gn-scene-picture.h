/* A scene as render nodes, which are kept from frame to frame. GTK then sees that a hover has
 * changed only a few shapes, and redraws no more than those.
 */

#pragma once

#include <gtk/gtk.h>

#include "charts/gn-chart.h"

typedef struct _GnScenePicture GnScenePicture;

/* @scene must outlive it. @scale: device pixels to a logical one */
GnScenePicture *gn_scene_picture_new (const GnScene *scene, int scale);
void gn_scene_picture_free (GnScenePicture *self);

/* @chart: the scene's. Either mark may be unset. */
void gn_scene_picture_snapshot (GnScenePicture *self, GnChart *chart, GnMark hovered,
                                GnMark selected, GtkSnapshot *snapshot);
