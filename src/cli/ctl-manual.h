/* The reference of all commands, made from their tables. */
#pragma once

void ctl_print_manual_page(void);
void ctl_print_markdown_reference(void);
