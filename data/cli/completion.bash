# shellcheck shell=bash
# Bash completion for gnomon-cli and gnomon. Commands, options and values come from --help.

# Usage: _gnomon_terms PROGRAM [COMMAND]
# Prints a line for each option, such as "-o, --output FILE".
_gnomon_terms() {
  LC_ALL=C "$@" --help 2>/dev/null | sed -nE 's/^ {2,6}(-([^ ]| [^ ])*).*/\1/p'
}

# Usage: _gnomon_offer WORDS START
_gnomon_offer() {
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
  compopt +o default 2>/dev/null
  return 0
}

_gnomon() {
  local program=("${1/#\~/$HOME}") word=$2 option=$3 term value

  if [[ $1 == *-cli ]]; then
    if ((COMP_CWORD == 1)) && [[ $word != -* ]] || [[ $COMP_CWORD == 2 && $option == help ]]; then
      _gnomon_offer "$(LC_ALL=C "${program[@]}" --help 2>/dev/null |
        sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+).*/\1/p')" "$word"
      return
    elif ((COMP_CWORD == 1)); then
      _gnomon_offer '--help --version' "$word"
      return
    fi
    program+=("${COMP_WORDS[1]}")
  fi

  # Bash splits --format=csv into three words.
  [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=

  if [[ $word == -* ]]; then
    _gnomon_offer "$(_gnomon_terms "${program[@]}" | grep -oE -- '--[a-z0-9-]+')" "$word"
  elif [[ $option == -* ]]; then
    while read -r term; do
      value=${term##* }
      [[ " ${term//,/} " == *" $option "* ]] || continue
      case $value in
        -* | FILE | DIR | PATH) ;;
        *'|'*) _gnomon_offer "${value//|/ }" "$word" ;;
        *) _gnomon_offer '' "$word" ;;
      esac
    done < <(_gnomon_terms "${program[@]}")
  fi
}

complete -o default -F _gnomon gnomon-cli gnomon
