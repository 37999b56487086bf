# shellcheck shell=bash
# Completion for seqctl, which knows its own commands, options and sequences.
_seqctl() {
  local candidate words
  # Bash's own words are also cut at "=" and ":". Without -r, backslashes quote as they do in the shell.
  # shellcheck disable=SC2162
  read -a words <<<"${COMP_LINE:0:COMP_POINT}."
  words[-1]=${words[-1]%.}
  words=("${words[@]//[\'\"]/}")
  [[ ${words[-1]} != --*=* ]] || words=("${words[@]:0:${#words[@]}-1}" "${words[-1]%%=*}" "${words[-1]#*=}")
  COMPREPLY=()
  while IFS= read -r candidate; do
    if [[ $candidate == :files ]]; then
      mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    else
      COMPREPLY+=("$candidate")
    fi
  done < <("$1" --complete "${words[@]:1}" 2>/dev/null)
}
# As file names, so that bash quotes blanks in a sequence's name.
complete -o filenames -F _seqctl seqctl
