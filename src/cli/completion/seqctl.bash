# shellcheck shell=bash
# Completion for seqctl, which knows its own commands, options and sequences.
_seqctl() {
  local candidate
  COMPREPLY=()
  while IFS= read -r candidate; do
    if [[ $candidate == :files ]]; then
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    else
      COMPREPLY+=("$candidate")
    fi
  done < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "${2//\\/}" 2>/dev/null)
}
# As file names, so that bash quotes blanks in a sequence's name.
complete -o filenames -F _seqctl seqctl
