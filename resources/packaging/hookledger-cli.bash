# shellcheck shell=bash
# Completion for bash. In zsh, run bashcompinit and source this file.
_hookledger_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} choice
    COMPREPLY=()
    while read -r choice; do
        # Options are offered only after a dash, so that a file's name can be completed too.
        [[ -n $choice && $choice == "$word"* && ($choice != -* || $word == -*) ]] && COMPREPLY+=("$choice")
    done < <("${COMP_WORDS[0]}" --complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null)
}
complete -o default -F _hookledger_cli hookledger-cli
