// Everything in ffi/com/winrt_* is compared with Microsoft's own bindings, since mingw-w64's headers lack most of it.
import assert from "node:assert/strict";
import * as types from "../../ffi/struct.ts";
import { ffiDeclarations, parameterWidths, width } from "../toolchain/declarations.ts";
import { bindingsSource } from "./windows_crate.ts";

/** The bindings write this one by hand. The ABI test checks it. */
const NOT_GENERATED = "IInspectable";
const FIRST_SLOTS = { IUnknown_Vtbl: 3, IInspectable_Vtbl: 6 };
const WIDTHS = { bool: "i1", i32: "i4", u32: "i4", HRESULT: "i4", HWND: "i8", SizeInt32: "i8" };

const source = await bindingsSource();

function find(pattern: string): string {
  const found = new RegExp(pattern).exec(source);
  assert.ok(found, `the bindings have ${pattern}`);
  return found[1];
}

function widthOfRust(type: string): string {
  if (type.startsWith("*")) return "i8";
  const name = type.split("::").at(-1);
  // An enumeration is a struct of one integer.
  return WIDTHS[name] ?? WIDTHS[find(`pub struct ${name}\\(pub (\\w+)\\)`)];
}

function listed(text: string): string[] {
  return text.split(",").map((item) => item.trim()).filter((item) => item !== "");
}

/** The methods of an interface, under their names in the SDK but without `get_`. */
function methodsOf(name: string) {
  const body = find(`pub struct ${name}_Vtbl\\b[^{]*\\{([^}]*)\\}`);
  const firstSlot = FIRST_SLOTS[/base__: [\w:]*?(\w+),/.exec(body)[1]];
  // A method that needs another namespace has a second entry, which holds its slot when that is left out.
  const names = [...new Set([...body.matchAll(/(\w+): (?:unsafe extern|usize)/g)].map((match) => match[1]))];
  const signatures = body.matchAll(/pub (\w+): unsafe extern "system" fn\(([^)]*)\) -> [\w:]*HRESULT/g);
  return new Map([...signatures].map(([, method, parameters]) => {
    return [method, { slot: firstSlot + names.indexOf(method), parameters: listed(parameters).slice(1) }];
  }));
}

/** What a method writes through its last parameter, for each `out` that is not a pointer or a handle. */
const OUT_TYPES = { boolean: /^\*mut bool$/, i32: /^\*mut ([iu]32|AsyncStatus|[\w:]*HRESULT)$/ };
const POINTER_OUT = /^\*mut (\*mut core::ffi::c_void|[\w:]*AbiType<\w+>)$/;

const CHECKS = {
  interface({ name, iid, table }) {
    const guid = find(`interface!\\( ?${name}\\b[^;]*?0x(\\w{36})`);
    assert.equal(iid.declaration.text, guid.replaceAll("_", "-"));
    const methods = methodsOf(name);
    for (const [method, ours] of Object.entries(table)) {
      const theirs = methods.get(method.replace(/^get_/, "").replace(/^put_/, "Set"));
      assert.ok(theirs, `the bindings have ${method}`);
      const expected = [method, theirs.slot, theirs.parameters.map(widthOfRust)];
      assert.deepEqual([method, ours.slot, parameterWidths(ours)], expected);
      if (ours.out) assert.match(theirs.parameters.at(-1), OUT_TYPES[ours.out] ?? POINTER_OUT);
    }
  },
  class({ name, className }) {
    assert.equal(className, find(`RuntimeName for ${name} \\{ const NAME: &'static str = "([^"]+)"`));
  },
  constant({ name, value }) {
    const [type, member] = name.split("_");
    assert.equal(value, Number(find(`impl ${type} \\{[^}]*? ${member}: Self = Self\\((\\d+)\\)`)));
  },
  struct({ name, fields }) {
    const members = listed(find(`pub struct ${name} \\{([^}]*)\\}`)).map((member) => /(\w+): (\w+)/.exec(member));
    assert.deepEqual(Object.entries(fields), members.map(([, member, type]) => [member, types[type]]));
  },
  dll({ file, table }) {
    for (const [symbol, [parameters, result]] of Object.entries(table)) {
      const theirs = listed(find(`"${file}" "system" fn ${symbol}\\(([^)]*)\\) -> [\\w:]*HRESULT`));
      const widths = theirs.map((parameter) => widthOfRust(parameter.split(" : ")[1]));
      assert.deepEqual([parameters.map(width), result], [widths, "i32"]);
    }
  },
};

Deno.test("every GUID, slot, signature, class, constant and struct in ffi/com/winrt_* matches Microsoft's", async (test) => {
  const declared = (await ffiDeclarations()).filter(({ name, isWinRt }) => isWinRt && name !== NOT_GENERATED);
  assert.ok(declared.length > 30, "the declarations were found");
  for (const declaration of declared) await test.step(declaration.name, () => CHECKS[declaration.kind](declaration));
});
