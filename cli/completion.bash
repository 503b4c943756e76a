# Bash completion for ticksim. It reads the program's own help, so it cannot fall behind it.
_ticksim() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices="$("${COMP_WORDS[0]}" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]\+\) .*/\1/p')"
        [[ $word == -* ]] && choices="--help --version"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]]; then
        choices=$("${COMP_WORDS[@]:0:2}" --help 2>/dev/null | sed -n 's/^  --format.*{\(.*\)}.*/\1/p' | tr , ' ')
    elif [[ $word == -* ]]; then
        choices=$("${COMP_WORDS[@]:0:2}" --help 2>/dev/null | grep -o '^  -[-,a-z]*' | tr , ' ')
    else
        return # Bash then completes a file name.
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ticksim ticksim
