# Bash completion for hover. The program offers the words; where it has none, bash offers files.
_hover() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2> /dev/null)
}
complete -o default -F _hover hover
