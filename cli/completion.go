package cli

import (
	"errors"
	"io"

	"github.com/urfave/cli/v2"
)

// completionFlag makes urfave/cli print what may come next instead of running the command.
const completionFlag = "--generate-bash-completion"

// Each script asks erkb for commands and flags, and leaves the rest to the shell's own file names.
const (
	bashCompletion = `_erkb() {
  local current=${COMP_WORDS[COMP_CWORD]} before=("${COMP_WORDS[@]:1:COMP_CWORD>1?1:0}")
  [[ $current == -* ]] && before+=(-)
  COMPREPLY=($(compgen -W "$(SHELL=bash erkb "${before[@]}" ` + completionFlag + ` 2>/dev/null)" -- "$current"))
}
complete -o default -F _erkb erkb
`
	zshCompletion = "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion

	powerShellCompletion = `Register-ArgumentCompleter -Native -CommandName erkb -ScriptBlock {
  param($current, $line)
  $before = @($line.CommandElements | Select-Object -Skip 1 -First 1 | ForEach-Object { "$_" } | Where-Object { $_ -ne $current })
  if ($current.StartsWith('-')) { $before += '-' }
  erkb @before ` + completionFlag + ` 2>$null | Where-Object { $_.StartsWith($current) }
}
`
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "print a completion script for bash, zsh, fish or powershell",
		ArgsUsage: "SHELL",
		Description: `source <(erkb completion bash)
erkb completion fish | source
erkb completion powershell | Out-String | Invoke-Expression`,
		Action: printCompletion,
	}
}

func printCompletion(c *cli.Context) (err error) {
	var script string
	switch c.Args().First() {
	case "bash":
		script = bashCompletion
	case "zsh":
		script = zshCompletion
	case "powershell", "pwsh":
		script = powerShellCompletion
	case "fish":
		script, err = c.App.ToFishCompletion()
	default:
		err = errors.New("name a shell: bash, zsh, fish or powershell")
	}
	if err == nil {
		_, err = io.WriteString(c.App.Writer, script)
	}
	return err
}
