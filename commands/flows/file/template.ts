// A text with placeholders. It is read once, so what a cell holds is never read as a placeholder.
const PLACEHOLDER = /\{\{([^{}\n]*)\}\}/g;

/** A placeholder without a name stands for two braces. */
const BRACES = "{{}}";

/** The columns that a text names, in order. */
export function columnsIn(text: string): string[] {
  return [...text.matchAll(PLACEHOLDER)].map(([, name]) => name!.trim()).filter((name) => name !== "");
}

/** `textFor` also gets what the text has before that placeholder. */
export function filled(text: string, textFor: (column: string, before: string) => string): string {
  return text.replace(PLACEHOLDER, (_, name: string, offset: number) => {
    return name.trim() === "" ? "{{" : textFor(name.trim(), text.slice(0, offset));
  });
}

export function withoutPlaceholders(text: string): string {
  return text.replace(PLACEHOLDER, "");
}

/** What a flow must say to mean exactly this text. */
export function asLiteral(text: string): string {
  return text.replaceAll("{{", BRACES);
}
