name: Release

# Started by hand it is a rehearsal, which does everything but publish.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task check
      - name: Build the release, and sign it if the repository has a certificate
        run: |
          $tag = @(if ($env:GITHUB_REF_TYPE -eq 'tag') { '--tag', $env:GITHUB_REF_NAME })
          deno run -A .ci/release.ts "$env:GITHUB_SERVER_URL/$env:GITHUB_REPOSITORY/releases" @tag
        env:
          WINDOWS_CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
      - run: deno task package
      - name: Install it, call a tool and uninstall it, on Windows PowerShell 5.1
        shell: powershell
        run: |
          .\dist\install.ps1 -Source .\dist
          & "$env:LOCALAPPDATA\Programs\cua-driver\cua-driver.exe" list_windows '{}'
          if ($LASTEXITCODE) { throw 'list_windows failed' }
          .\dist\install.ps1 -Uninstall
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - name: Publish the exe, the bundle, their checksums, the installer and the library
        run: |
          sha256sum --check SHA256SUMS
          files=(cua-driver.exe cua-driver.js release.json SHA256SUMS install.ps1 cua-driver-*.tgz)
          case "$GITHUB_REF_NAME" in
            *-*) gh release create "$GITHUB_REF_NAME" --verify-tag --prerelease --generate-notes "${files[@]}" ;;
            *) gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "${files[@]}" ;;
          esac
          case "$GITHUB_REF_NAME" in *nightly*)
            gh release view nightly || gh release create nightly --prerelease --notes "The latest nightly build."
            gh release upload nightly --clobber "${files[@]}" ;;
          esac
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
