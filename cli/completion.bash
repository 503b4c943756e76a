# Bash completion for ticksim. It asks the program, so it cannot fall behind it.
_ticksim() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    choices=$("${COMP_WORDS[0]/#\~\//$HOME/}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
    # Where nothing is offered, Bash completes a file name.
    [[ $word == -* ]] || choices=$(grep -v '^-' <<<"$choices")
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _ticksim ticksim
