/* next-floor GRAPH STATE: the least that `seqctl next` could do. It parses the graph,
 * adds 1 to the state file, syncs once and prints. */
#include <fcntl.h>
#include <libxml/parser.h>
#include <seqfile.h>
#include <stdio.h>
#include <unistd.h>

int
main(int argc, char **argv)
{
  xmlDoc *graph = argc == 3 ? xmlReadFile(argv[1], NULL, XML_PARSE_NONET) : NULL;
  int fd = graph != NULL ? open(argv[2], O_RDWR | O_CLOEXEC) : -1;
  gint64 bytes = 0;
  gint64 value;

  if (fd < 0 || pread(fd, &bytes, sizeof bytes, 0) != sizeof bytes)
    return 1;
  value = GINT64_FROM_BE(bytes);
  bytes = GINT64_TO_BE(value + 1);
  if (pwrite(fd, &bytes, sizeof bytes, 0) != sizeof bytes || fdatasync(fd) != 0)
    return 1;
  puts(seq_number_format(value));
  return 0;
}
