#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

#define SEQ_ERROR (seq_error_quark())

/**
 * SeqError:
 * @SEQ_ERROR_IO: the system refused a read or write
 * @SEQ_ERROR_NOT_FOUND: no such file, folder or sequence
 * @SEQ_ERROR_MALFORMED: a file breaks the rules of its syntax
 * @SEQ_ERROR_WRONG_FORMAT: a sound file of a kind that holds no sequences
 * @SEQ_ERROR_LIMIT: input is past a documented limit
 * @SEQ_ERROR_INVALID: a value that cannot be used
 * @SEQ_ERROR_UNRESOLVED: a parameter has no known value
 * @SEQ_ERROR_CORRUPT_STATE: a stored position is damaged
 * @SEQ_ERROR_BUSY: a running program holds the sequence
 * @SEQ_ERROR_CHANGED: a file or position changed after it was read
 * @SEQ_ERROR_AMBIGUOUS: a reference or input can be read in several ways
 * @SEQ_ERROR_REFUSED: the operation would do harm, or does not apply
 * @SEQ_ERROR_UNCONFIRMED: the change needs a confirmation that it was not given
 * @SEQ_ERROR_PROTECTED: the context is protected, and its name was not given
 * @SEQ_ERROR_EXHAUSTED: the sequence has no more values
 * @SEQ_ERROR_UNTRUSTED: a connection or SQL text has not been trusted yet
 * @SEQ_ERROR_DATABASE: a database or its driver failed
 *
 * Why a call failed. A cancelled call fails with %G_IO_ERROR_CANCELLED.
 */
typedef enum {
  SEQ_ERROR_IO,
  SEQ_ERROR_NOT_FOUND,
  SEQ_ERROR_MALFORMED,
  SEQ_ERROR_WRONG_FORMAT,
  SEQ_ERROR_LIMIT,
  SEQ_ERROR_INVALID,
  SEQ_ERROR_UNRESOLVED,
  SEQ_ERROR_CORRUPT_STATE,
  SEQ_ERROR_BUSY,
  SEQ_ERROR_CHANGED,
  SEQ_ERROR_AMBIGUOUS,
  SEQ_ERROR_REFUSED,
  SEQ_ERROR_UNCONFIRMED,
  SEQ_ERROR_PROTECTED,
  SEQ_ERROR_EXHAUSTED,
  SEQ_ERROR_UNTRUSTED,
  SEQ_ERROR_DATABASE,
} SeqError;

SEQ_API GQuark seq_error_quark(void);

G_END_DECLS
