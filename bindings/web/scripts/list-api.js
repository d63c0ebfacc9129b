// Lists the public API of the built package, one fact a line, for .ci/api/check.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import ts from "typescript";

const root = join(import.meta.dirname, "..");
const { exports: entries } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const modules = Object.entries(entries).filter(([, entry]) => entry.types);
const program = ts.createProgram(
  modules.map(([, entry]) => join(root, entry.types)),
  { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ES2022, types: [] },
);
const checker = program.getTypeChecker();

const isOurs = (symbol) =>
  symbol?.declarations?.every((node) => !program.isSourceFileDefaultLibrary(node.getSourceFile())) ?? false;
const isOptional = (symbol) => (symbol.flags & ts.SymbolFlags.Optional) !== 0;
const alternatives = (type) => (type.isUnion() ? type.types : [type]);
const isRecord = (type) =>
  type.isIntersection() ||
  (type.flags & ts.TypeFlags.Object && (isOurs(type.symbol) || type.objectFlags & ts.ObjectFlags.Mapped));

/** What one alternative is. Our own types go by their shape, since TypeScript ignores their names. */
function kind(type) {
  if (checker.isArrayType(type)) return "array";
  if (type.getCallSignatures().length > 0) return "function";
  if (isRecord(type)) return "object";
  return type.symbol?.name ?? checker.typeToString(checker.getBaseTypeOfLiteralType(type));
}

/**
 * Lists what lies at a path. An input may come to accept more, and a result may gain words and fields,
 * but an input must not require more, nor a result be of another type.
 */
function describe(path, type, isInput, outer = []) {
  const kinds = new Set(alternatives(type).map(kind));
  if (!isInput) console.log(`${path} is ${[...kinds].sort().join(" | ")}`);
  for (const alternative of alternatives(type)) {
    if (alternative.isLiteral()) console.log(`${path} may be ${checker.typeToString(alternative)}`);
    else if (isInput) console.log(`${path} accepts ${kind(alternative)}`);
    if (!outer.includes(alternative)) describeParts(path, alternative, isInput, [...outer, alternative]);
  }
}

function describeParts(path, type, isInput, outer) {
  if (checker.isArrayType(type)) {
    const isReadonly = type.symbol.name === "ReadonlyArray";
    if (isReadonly === isInput) console.log(`${path} ${isInput ? "accepts a readonly array" : "is a mutable array"}`);
    describe(`${path}[]`, checker.getTypeArguments(type)[0], isInput, outer);
  }
  if (!isRecord(type)) return;
  const fields = checker.getPropertiesOfType(type).filter(({ name }) => !name.startsWith("#"));
  if (isInput) {
    const required = fields.filter((field) => !isOptional(field)).map(({ name }) => name);
    console.log(`${path} requires exactly [${required.sort().join(", ")}]`);
  }
  for (const field of fields) {
    describe(`${path}.${checker.symbolToString(field)}`, checker.getTypeOfSymbol(field), isInput, outer);
  }
  for (const index of checker.getIndexInfosOfType(type)) describe(`${path}[key]`, index.type, isInput, outer);
  for (const call of type.getCallSignatures()) {
    const required = call.declaration.parameters.filter((node) => !checker.isOptionalParameter(node));
    console.log(`${path}() requires exactly ${required.length}`);
    call.parameters.forEach((parameter, place) => {
      describe(`${path}(${place + 1})`, checker.getTypeOfSymbol(parameter), !isInput, outer);
    });
    describe(`${path}()`, call.getReturnType(), isInput, outer);
  }
}

for (const name of Object.keys(entries)) console.log(`the package exports ${name}`);
for (const [name, entry] of modules) {
  const prefix = join("nextpiece", name);
  const values = await import(pathToFileURL(join(root, entry.default)));
  const declared = checker.getSymbolAtLocation(program.getSourceFile(join(root, entry.types)));
  for (const symbol of checker.getExportsOfModule(declared)) {
    const path = `${prefix}: ${symbol.name}`;
    if (symbol.name in values) describe(path, checker.getTypeOfSymbol(symbol), false);
    else console.log(`${path} is a type`);
  }
}
