#include "seqfile/store/database/seq-survey-private.h"

/* A few are quicker to ask for one by one than all that a large schema has. */
#define ASKED_SINGLY 4

typedef struct {
  guint asked;
  GHashTable *all;
} Listing;

static _Thread_local guint depth;
static _Thread_local GHashTable *listings;

static void
listing_free(gpointer data)
{
  g_clear_pointer(&((Listing *)data)->all, g_hash_table_unref);
  g_free(data);
}

/**
 * seq_survey_begin:
 *
 * Says that this thread is about to look at many positions, and moves none before seq_survey_end(). Meanwhile
 * a database is asked once for all positions in a schema, so a value may be as old as the survey. Calls nest.
 */
void
seq_survey_begin(void)
{
  if (depth++ == 0)
    listings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, listing_free);
}

void
seq_survey_end(void)
{
  g_return_if_fail(depth > 0);

  if (--depth == 0)
    g_clear_pointer(&listings, g_hash_table_unref);
}

gconstpointer
seq_survey_lookup(SeqSession *session, SeqSurveyFunc read_all, const char *schema, const char *key)
{
  g_autofree char *name = NULL;
  Listing *listing;

  if (depth == 0)
    return NULL;
  name = g_strdup_printf("%p\n%s\n%s\n%s", (gpointer)read_all, session->connection->root,
                         session->connection->odbc, schema);
  if ((listing = g_hash_table_lookup(listings, name)) == NULL) {
    listing = g_new0(Listing, 1);
    g_hash_table_insert(listings, g_steal_pointer(&name), listing);
  }
  if (listing->asked++ == ASKED_SINGLY)
    listing->all = read_all(session, schema);
  return listing->all != NULL ? g_hash_table_lookup(listing->all, key) : NULL;
}
