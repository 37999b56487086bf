#include "app/frame/app-groups.h"

#include "app/frame/app-item-private.h"

struct _AppGroups {
  AppWindow *window;
  const AppGrouping *grouping;
  GHashTable *headings; /* by title */
};

AppGroups *
app_groups_new(AppWindow *window, const AppGrouping *grouping)
{
  AppGroups *self = g_new(AppGroups, 1);

  *self =
      (AppGroups){ window, grouping, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref) };
  return self;
}

void
app_groups_free(AppGroups *self)
{
  g_hash_table_unref(self->headings);
  g_free(self);
}

static AppItem *
get_heading(AppGroups *self, AppItem *item)
{
  g_autofree char *title = self->grouping->dup_heading(self->window, item);
  AppItem *heading = g_hash_table_lookup(self->headings, title != NULL ? title : "");

  if (heading == NULL) {
    heading = app_item_new_heading(title != NULL ? title : "");
    g_hash_table_insert(self->headings, heading->title, heading);
  }
  return heading;
}

GPtrArray *
app_groups_arrange(AppGroups *self, GPtrArray *items)
{
  g_autoptr(GPtrArray) headings = g_ptr_array_new();
  GPtrArray *rows = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < items->len; i++) {
    AppItem *heading = get_heading(self, items->pdata[i]);

    if (heading->members == NULL) {
      heading->members = g_ptr_array_new();
      g_ptr_array_add(headings, heading);
    }
    g_ptr_array_add(heading->members, items->pdata[i]);
  }
  for (guint i = 0; i < headings->len; i++) {
    AppItem *heading = headings->pdata[i];
    g_autoptr(GPtrArray) members = g_steal_pointer(&heading->members);

    g_snprintf(heading->member_count, sizeof heading->member_count, "%u", members->len);
    g_ptr_array_add(rows, g_object_ref(heading));
    for (guint j = 0; j < members->len && !heading->collapsed; j++)
      g_ptr_array_add(rows, g_object_ref(members->pdata[j]));
  }
  return rows;
}
