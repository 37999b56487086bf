/* A row of the explorer. */
#pragma once

#include "app/frame/app-window.h"
#include "app/widgets/app-cells.h"

typedef enum {
  APP_NODE_ENTRY,
  APP_NODE_FOLDER,
  APP_NODE_FILE
} AppNodeKind;

#define APP_TYPE_NODE (app_node_get_type())
G_DECLARE_FINAL_TYPE(AppNode, app_node, APP, NODE, GObject)

struct _AppNode {
  GObject parent_instance;

  AppNodeKind kind;
  char *id; /* an entry's id, or a path */
  char *title;
  guint depth;

  char *icon;           /* of an entry */
  guint count;          /* of an entry */
  gboolean collapsed;   /* of a folder */
  SeqIndexedFile *file; /* of a file */
};

AppNode *app_node_new(AppNodeKind kind, const char *id);

void app_node_show(AppNode *node, AppWindow *window, AppCells *row);
