import type { ElementSource } from "../../elements/source.ts";
import { JAVA_CLASS } from "../../model/input/quirks.ts";
import { type JavaLocator, keyOfJavaLocator } from "./locator.ts";

/** The Java Access Bridge, for Swing and AWT. Its code is loaded only once a Java window is read. */
export const javaSource: ElementSource<JavaLocator> = {
  name: "java",
  rank: "primary",
  appliesTo: (window) => JAVA_CLASS.test(window.className),

  async read(window, limits, deadline) {
    const { readJava } = await import("./reader.ts");
    return await readJava(window, limits, deadline);
  },

  async find(window, locator, deadline) {
    const { findJavaElement } = await import("./finder.ts");
    return await findJavaElement(window, locator, deadline);
  },

  keyOf: keyOfJavaLocator,
};
