# PowerShell completion for ticksim. It reads the program's own help, so it cannot fall behind it.
# To use it, add this line to your $PROFILE:  . path\to\completion.ps1
Register-ArgumentCompleter -Native -CommandName ticksim, ticksim.exe -ScriptBlock {
    param($word, $command, $cursor)
    $before = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
    $program = $command.GetCommandName()
    if ($before.Count -le 1) {
        $choices = @(& $program --help | ForEach-Object { if ($_ -cmatch '^  ([a-z]+)  ') { $Matches[1] } }) + '--help', '--version'
    } elseif ($before[-1] -eq '--format') {
        $choices = & $program $before[1] --help | ForEach-Object { if ($_ -match '^  --format.*\{(.*)\}') { $Matches[1] -split ',' } }
    } elseif ($word.StartsWith('-')) {
        $choices = & $program $before[1] --help | ForEach-Object { if ($_ -cmatch '^  (-[-,a-z]+)') { $Matches[1] -split ',' } }
    } else {
        return # PowerShell then completes a file name.
    }
    $choices | Where-Object { $_.StartsWith($word) }
}
