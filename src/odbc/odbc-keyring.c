#include "odbc/odbc-module.h"

#include <libsecret/secret.h>

#include "config.h"

static const SecretSchema schema = {
  .name = APP_ID ".Database",
  .attributes = { { "server", SECRET_SCHEMA_ATTRIBUTE_STRING } },
};

char *
odbc_keyring_lookup(const char *server, GCancellable *cancellable, GError **error)
{
  return secret_password_lookup_sync(&schema, cancellable, error, "server", server, NULL);
}

gboolean
odbc_keyring_store(const char *server, const char *label, const char *password, GCancellable *cancellable,
                   GError **error)
{
  GError *cause = NULL;

  if (password != NULL)
    secret_password_store_sync(&schema, NULL, label, password, cancellable, &cause, "server", server, NULL);
  else
    secret_password_clear_sync(&schema, cancellable, &cause, "server", server, NULL);
  if (cause == NULL)
    return TRUE;
  g_propagate_error(error, cause);
  return FALSE;
}
