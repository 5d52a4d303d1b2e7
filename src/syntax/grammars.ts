// Loads tree-sitter and its grammars, each when it is first needed.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Parser } from 'web-tree-sitter';

/** The bundle has a gzipped copy of every `.wasm` file that the source names. */
function readWasm(file: string): Buffer {
  if (import.meta.url.endsWith('.ts')) return readFileSync(createRequire(import.meta.url).resolve(file));
  return gunzipSync(readFileSync(new URL(`wasm/${basename(file)}.gz`, import.meta.url)));
}

let started: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

async function load(grammar: string): Promise<Parser> {
  const { Language, Parser } = await import('web-tree-sitter');
  started ??= Parser.init({ wasmBinary: readWasm('web-tree-sitter/web-tree-sitter.wasm') });
  await started;
  return new Parser().setLanguage(await Language.load(readWasm(grammar)));
}

export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}
