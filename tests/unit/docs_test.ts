import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { generatedSources } from "../../.ci/client_types.ts";
import { generatedPages } from "../../.ci/reference.ts";
import { CHECKOUT } from "../lab/cache.ts";

Deno.test("the generated pages and the library's types are current; `deno task docs` makes them so", async () => {
  for (const [path, text] of Object.entries({ ...await generatedPages(), ...await generatedSources() })) {
    assert.ok(readFileSync(join(CHECKOUT, path), "utf8") === text, path);
  }
});

Deno.test("the README lists every page of the manual, and every link leads to a file", () => {
  const pages = readdirSync(join(CHECKOUT, "docs")).filter((name) => name.endsWith(".md")).map((name) =>
    `docs/${name}`
  );
  const read = (path: string) => readFileSync(join(CHECKOUT, path), "utf8");
  assert.deepEqual(pages.filter((page) => !read("README.md").includes(`(${page})`)), []);
  for (const page of ["README.md", ...pages]) {
    const links = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
    assert.deepEqual(links.filter((link) => !existsSync(join(CHECKOUT, dirname(page), link))), [], page);
  }
});

Deno.test("every link to a section of the manual leads to a heading", () => {
  const pages = readdirSync(join(CHECKOUT, "docs")).filter((name) => name.endsWith(".md"));
  const read = (page: string) => readFileSync(join(CHECKOUT, "docs", page), "utf8");
  const anchorOf = (heading: string) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  const anchorsIn = (page: string) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
  for (const page of pages) {
    for (const [link, target, anchor] of read(page).matchAll(/\]\(([\w-]+\.md)?#([^)]+)\)/g)) {
      assert.ok(anchorsIn(target ?? page).includes(anchor), `${page}: ${link}`);
    }
  }
});
