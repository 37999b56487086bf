#pragma once

/* For the shells' completion scripts. `words` are those after "seqctl", ending with the one being typed.
 * Prints a candidate a line, and ":files" if file names fit as well. */
void ctl_complete(char **words);
