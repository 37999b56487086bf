/* Precompiled with -Db_pch=true. Each file still includes what it needs. */
#include <gio/gio.h>
