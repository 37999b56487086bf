/* State files and generators for the tests in this folder. */
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/store/seq-generator.h"
#include "seqfile/store/seq-store-private.h"
#include "support/test-support.h"

#define STATE "orders.seq"

static inline SeqDefinition *
define_in(const char *name, gint64 start, gint64 step, gint64 cached)
{
  SeqDefinition *definition = seq_definition_new("orders", start, step);

  definition->cached = cached;
  seq_definition_set_state_file(definition, test_path(name), name);
  return definition;
}

static inline SeqGenerator *
open_in(const char *name, gint64 start, gint64 step, gint64 cached)
{
  g_autoptr(SeqDefinition) definition = define_in(name, start, step, cached);

  return seq_generator_new(definition, NULL);
}

static inline SeqStore *
open_store(gint64 step)
{
  g_autoptr(SeqDefinition) definition = define_in(STATE, 1, step, 1);

  return seq_store_new(definition, NULL);
}

static inline void
set_state(gint64 value)
{
  gint64 bytes = GINT64_TO_BE(value);
  int fd = open(test_path(STATE), O_WRONLY | O_CREAT, 0666);

  g_assert_cmpint(pwrite(fd, &bytes, 8, 0), ==, 8);
  close(fd);
}

static inline gint64
get_state(void)
{
  gint64 bytes[2] = { 0 };
  int fd = open(test_path(STATE), O_RDONLY);

  g_assert_cmpint(pread(fd, bytes, sizeof bytes, 0), ==, 8);
  close(fd);
  return GINT64_FROM_BE(bytes[0]);
}

static inline gint64
next(SeqGenerator *generator)
{
  g_autoptr(GError) error = NULL;
  gint64 value = 0;

  seq_generator_next(generator, &value, NULL, &error);
  g_assert_no_error(error);
  return value;
}

/* `call` passes `&error`. */
#define assert_fails(call, code, text)                                                                       \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    g_autoptr(GError) error = NULL;                                                                          \
    g_assert_false(call);                                                                                    \
    g_assert_error(error, SEQ_ERROR, code);                                                                  \
    g_assert_nonnull(strstr(error->message, text));                                                          \
  }                                                                                                          \
  G_STMT_END
