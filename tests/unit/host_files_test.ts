// How `connect` edits a person's JSON, and how a command is written for a pipe.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { parseJsonc, withValue } from "../../commands/setup/json_edit.ts";
import { asciiPowerShellArgument } from "../../platform/model/programs/powershell.ts";

Deno.test("a new member takes the file's indentation and line breaks, and its comments stay", () => {
  const before = ["// Zoë 🍒", "{", '\t"servers": {', '\t\t"a": 1, // mine', "\t},", "}", ""];
  const added = ['\t\t"b": {', '\t\t\t"c": 2', "\t\t},"];
  assert.equal(withValue(before.join("\r\n"), ["servers", "b", "c"], 2), before.toSpliced(3, 0, ...added).join("\r\n"));
});

Deno.test("of two members with one name, the one that counts is changed", () => {
  assert.equal(withValue('{"a":{"b":1},"a":{"b":2}}', ["a", "b"], 3), '{"a":{"b":1},"a":{"b":3}}');
});

Deno.test("adding a member to any object only inserts text", () => {
  const settings = fc.dictionary(fc.stringMatching(/^[a-z]{0,3}$/), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(fc.property(settings, fc.constantFrom("", "\t", "    "), (given, indent) => {
    const before = JSON.stringify(given, null, indent);
    const after = withValue(before, ["servers", "ours"], ["x"]);
    assert.deepEqual(JSON.parse(after), { ...JSON.parse(before), servers: { ours: ["x"] } });
    assert.ok(after.endsWith(before.slice(1)));
    assert.deepEqual(parseJsonc(after).servers, { ours: ["x"] });
  }));
});

Deno.test("an argument that is not ASCII is written with PowerShell's escapes, and expands nothing", () => {
  assert.equal(asciiPowerShellArgument('C:\\Zoë $x`"🍒'), '"C:\\Zo`u{eb} `$x```"`u{1f352}"');
  assert.equal(asciiPowerShellArgument("C:\\a $x"), "'C:\\a $x'");
});
