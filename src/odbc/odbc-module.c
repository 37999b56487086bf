#include "odbc/odbc-module.h"

#include <odbcinst.h>

static char *
dup_driver_entry(const char *section, const char *file)
{
  char value[1024] = "";

  SQLGetPrivateProfileString(section, "Driver", "", value, sizeof value, file);
  return *value != '\0' ? g_strdup(value) : NULL;
}

static char *
dup_source_driver(const char *source)
{
  return dup_driver_entry(source, "odbc.ini");
}

static char *
dup_driver_library(const char *driver)
{
  return dup_driver_entry(driver, "odbcinst.ini");
}

__attribute__((visibility("default"))) const SeqOdbcModule seq_odbc_module = {
  .create = odbc_link_create,
  .connect = odbc_link_connect,
  .execute = odbc_link_execute,
  .transact = odbc_link_transact,
  .cancel = odbc_link_cancel,
  .destroy = odbc_link_destroy,
  .dup_source_driver = dup_source_driver,
  .dup_driver_library = dup_driver_library,
  .lookup_password = odbc_keyring_lookup,
  .store_password = odbc_keyring_store,
};
