// Text that PowerShell will read.

/** PowerShell takes the four typographic single quotes for the straight one. */
const SINGLE_QUOTES = /['\u2018\u2019\u201a\u201b]/g;
const NEEDS_NO_QUOTES = /^[\w.:\\/-]+$/;

/** A string literal. Inside single quotes only a single quote is special, and it is escaped by doubling it. */
export function powerShellString(text: string): string {
  const escaped = text.replace(SINGLE_QUOTES, (quote) => quote + quote);
  return `'${escaped}'`;
}

/** One argument of a command, quoted only if it has to be. */
export function powerShellArgument(text: string): string {
  return NEEDS_NO_QUOTES.test(text) ? text : powerShellString(text);
}

/** A script as the value of `-EncodedCommand`: UTF-16 in base64, which no command line's quoting can alter. */
export function encodePowerShellCommand(script: string): string {
  const utf16 = Uint16Array.from({ length: script.length }, (_, index) => script.charCodeAt(index));
  return new Uint8Array(utf16.buffer).toBase64();
}

/** As `powerShellArgument`, in ASCII, which a pipe carries whatever its code page. PowerShell 7 reads the escapes. */
export function asciiPowerShellArgument(text: string): string {
  if (/^[ -~]*$/.test(text)) return powerShellArgument(text);
  const escaped = text.replace(/[`$"]/g, "`$&").replace(/[^ -~]/gu, (character) => {
    return `\`u{${character.codePointAt(0)!.toString(16)}}`;
  });
  return `"${escaped}"`;
}
