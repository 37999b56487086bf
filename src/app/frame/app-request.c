#include "app/frame/app-runner.h"

AppRequest *
app_request_new(AppWindow *window)
{
  AppRequest *self = g_new0(AppRequest, 1);

  g_set_object(&self->project, app_window_get_project(window));
  self->sequences = g_ptr_array_ref(app_window_get_selection(window));
  return self;
}

AppRequest *
app_request_new_where(AppWindow *window, gboolean (*applies)(SeqSequence *sequence))
{
  AppRequest *self = app_request_new(window);
  g_autoptr(GPtrArray) fitting = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < self->sequences->len; i++) {
    if (applies(self->sequences->pdata[i]))
      g_ptr_array_add(fitting, g_object_ref(self->sequences->pdata[i]));
  }
  app_request_set_sequences(self, fitting);
  return self;
}

void
app_request_set_sequences(AppRequest *self, GPtrArray *sequences)
{
  g_autoptr(GPtrArray) former = self->sequences;

  self->sequences = g_ptr_array_ref(sequences);
}

void
app_request_free(AppRequest *self)
{
  g_clear_object(&self->project);
  g_clear_pointer(&self->sequences, g_ptr_array_unref);
  g_free(self->path);
  g_free(self->text);
  g_strfreev(self->paths);
  g_strfreev(self->accepted);
  g_clear_pointer(&self->fields, seq_fields_free);
  if (self->data != NULL && self->free_data != NULL)
    self->free_data(self->data);
  g_free(self);
}
