<#
.SYNOPSIS
Installs cua-driver for this user, with no admin rights and no prompts. It works on PowerShell 5.1 and 7.
.PARAMETER Source
A release URL or folder, a cua-driver.exe, or a checkout. Default: CUA_DRIVER_SOURCE, the release that this script came with, or its own folder.
#>
param([string]$Source = $env:CUA_DRIVER_SOURCE, [string]$Version, [switch]$AutoStart, [switch]$NoPath, [switch]$Uninstall)

# A block of its own, so that a run through iex leaves no variable or function behind in the caller's shell.
& {
  $ErrorActionPreference = 'Stop'
  $ProgressPreference = 'SilentlyContinue'
  $published = '' # The release build fills this in.

  function Invoke-Program($program) {
    $ErrorActionPreference = 'Continue'
    try { & $program @args } catch [Management.Automation.ApplicationFailedException] {
      throw "Windows does not start ${program}: $($_.Exception.InnerException.Message) If an Application Control policy has blocked it, see 'An unsigned exe' in docs/install.md."
    }
    if ($LASTEXITCODE) { throw "$program failed with exit code $LASTEXITCODE." }
  }

  $folder = Join-Path $env:LOCALAPPDATA 'Programs\cua-driver'
  if ($Uninstall) {
    if (-not (Test-Path -LiteralPath "$folder\cua-driver-install.json")) { return 'cua-driver is not installed.' }
    if (Test-Path -LiteralPath "$folder\cua-driver.exe") { Invoke-Program "$folder\cua-driver.exe" uninstall }
    # An exe that still runs, as an agent's MCP server does, cannot be deleted. The mark stays until it can.
    foreach ($try in 1..10) {
      Remove-Item -Path (Join-Path ([Management.Automation.WildcardPattern]::Escape($folder)) '*.old') -Force -ErrorAction SilentlyContinue
      if (-not [IO.Directory]::GetFiles($folder, '*.old')) { return Remove-Item -LiteralPath $folder -Recurse -Force }
      Start-Sleep -Milliseconds 300
    }
    return "A cua-driver is still running from $folder. Close the agents that use it, and uninstall again to remove that folder."
  }

  $from = @($Source, $published, $PSScriptRoot) | Where-Object { $_ } | Select-Object -First 1
  if (-not $from) { throw 'No source is set. Pass -Source, or set CUA_DRIVER_SOURCE, to a release URL or folder.' }
  $isUrl = $from -match '^\w+://'
  if ($isUrl -and $from -notmatch '^(https://|http://(127\.0\.0\.1|localhost)[:/])') { throw 'A release URL must be HTTPS or loopback.' }
  $from = if ($isUrl) { $from.TrimEnd('/') } else { (Resolve-Path -LiteralPath $from).ProviderPath -replace '(?<!:)\\$' }
  $options = @()
  if ($NoPath) { $options += '--no-path' }
  if ($AutoStart) { $options += '--autostart' }

  # Not under TEMP, which can be a short path that no longer exists.
  $scratch = [IO.Directory]::CreateDirectory((Join-Path $env:LOCALAPPDATA "cua-driver-$([guid]::NewGuid())")).FullName
  function Get-Part($name, $to) {
    if (-not $isUrl) { return [IO.File]::Copy("$from\$name", $to, $true) }
    [Net.ServicePointManager]::SecurityProtocol = [Net.ServicePointManager]::SecurityProtocol -bor 'Tls12'
    (New-Object Net.WebClient).DownloadFile("$from/$name", $to)
  }
  try {
    if (-not $isUrl -and (Test-Path -LiteralPath $from -PathType Leaf)) {
      $exe = $from
    } elseif (-not $isUrl -and (Test-Path -LiteralPath "$from\deno.json")) {
      if (-not (Get-Command deno -ErrorAction SilentlyContinue)) {
        throw 'A checkout is built with Deno, which is not on the PATH. Run "winget install DenoLand.Deno", and try again in a new window.'
      }
      # Behind a company's TLS proxy, Deno's downloads need Windows' root certificates.
      $stores = $env:DENO_TLS_CA_STORE
      if (-not $stores) { $env:DENO_TLS_CA_STORE = 'mozilla,system' }
      try { Invoke-Program deno task --config "$from\deno.json" build } finally { $env:DENO_TLS_CA_STORE = $stores }
      $exe = "$from\dist\cua-driver.exe"
    } else {
      $place = if ($Version) { "download/v$Version/" } else { 'latest/download/' }
      try { Get-Part "${place}release.json" "$scratch\release.json" } catch { $place = ''; Get-Part 'release.json' "$scratch\release.json" }
      $release = [IO.File]::ReadAllText("$scratch\release.json") | ConvertFrom-Json
      if ($Version -and $release.version -ne $Version) { throw "$from has no version $Version." }
      $exe = "$scratch\cua-driver.exe"
      Get-Part "${place}cua-driver.exe" $exe
      # Get-FileHash is missing from a 5.1 that has inherited the module path of PowerShell 7.
      $hash = [BitConverter]::ToString([Security.Cryptography.SHA256]::Create().ComputeHash([IO.File]::ReadAllBytes($exe))) -replace '-'
      if ($hash -ne $release.sha256) { throw 'The download does not match its SHA-256 checksum. Nothing was changed.' }
      $options += '--source', $from
    }
    Invoke-Program $exe install --from $exe @options
  } finally {
    Remove-Item -LiteralPath $scratch -Recurse -Force -ErrorAction SilentlyContinue
  }
}
