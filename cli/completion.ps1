# PowerShell completion for ticksim. It asks the program, so it cannot fall behind it.
# To use it, add this line to your $PROFILE:  . path\to\completion.ps1
Register-ArgumentCompleter -Native -CommandName ticksim, ticksim.exe -ScriptBlock {
    param($word, $command, $cursor)
    $before = @($command.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    # Where nothing is offered, PowerShell completes a file name.
    & $command.GetCommandName() --complete @before |
        Where-Object { $_.StartsWith($word) -and ($word.StartsWith('-') -or -not $_.StartsWith('-')) }
}
