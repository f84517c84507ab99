name: Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: windows-2025
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      # The tests get every other tool through it.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Enlarge the screen from 1024x768
        shell: powershell
        run: |
          Set-DisplayResolution -Width 1920 -Height 1080 -Force
          Get-DisplayResolution
      - run: deno task check
      - name: Build the release
        id: build
        run: deno run -A .ci/release.ts "$env:GITHUB_SERVER_URL/$env:GITHUB_REPOSITORY/releases"
      - name: Test the exe, with the slow suites
        run: deno task test --all
        env:
          CUA_DRIVER_UNDER_TEST: ${{ github.workspace }}\dist\cua-driver.exe
      - run: .\dist\cua-driver.exe doctor --self-test --foreground --apps
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      - name: Install, update and uninstall, on Windows PowerShell 5.1
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        shell: powershell
        run: |
          .\dist\install.ps1 -Source .\dist -AutoStart
          $exe = "$env:LOCALAPPDATA\Programs\cua-driver\cua-driver.exe"
          foreach ($words in 'autostart kick', 'status', 'update --apply', 'doctor') {
            & $exe $words.Split(' ')
            if ($LASTEXITCODE) { throw "$words failed" }
          }
          .\dist\install.ps1 -Uninstall
          if (Test-Path $exe) { throw 'It is still installed' }
      - name: Install from the checkout, as the README says
        if: ${{ !cancelled() }}
        run: powershell -ExecutionPolicy Bypass -File .\install.ps1
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
