// Builds dist/: our code in codex-verdict.js, each library in vendor/, the grammars in wasm/, and their licences.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const PROGRAMS = { cli: './src/cli/main.ts', action: './src/action/main.ts', post: './src/action/post.ts' };
/** Every run loads a small part of it, so that part is bundled with our code. */
const INLINED = /^zod(\/|$)/;

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Otherwise a linked node_modules would change the output.
  preserveSymlinks: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
};

/** Several libraries need it, and it is large. */
const SHARED = 'undici';

const libraries = new Set([SHARED]);
const vendorName = (library) => library.replace('@', '').replaceAll('/', '-');

/** Turns the import of a library into a `require`, which runs only when the importing module is first needed. */
const vendored = {
  name: 'vendored',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\.cjs$/, namespace: 'require' }, ({ path }) => ({ path, external: true }));
    onResolve({ filter: /./, namespace: 'library' }, ({ path }) => ({ path, namespace: 'require' }));
    onResolve({ filter: /^[^./]/ }, ({ path }) =>
      isBuiltin(path) || INLINED.test(path) ? undefined : { path, namespace: 'library' },
    );
    onLoad({ filter: /./, namespace: 'library' }, ({ path }) => ({
      contents: `export * from '${path}'; export { default } from '${path}';`,
    }));
    onLoad({ filter: /./, namespace: 'require' }, ({ path }) => {
      libraries.add(path);
      return { contents: `module.exports = require('./vendor/${vendorName(path)}.cjs');` };
    });
  },
};

const shared = {
  name: 'shared',
  setup({ onResolve }) {
    onResolve({ filter: new RegExp(`^${SHARED}$`) }, ({ kind }) =>
      kind === 'entry-point' ? undefined : { path: `./${SHARED}.cjs`, external: true },
    );
  },
};

/**
 * The bytes that gzip writes differ between versions of zlib. So a file that unpacks to npm's is kept as it is, and
 * dist/ changes only when a grammar does.
 */
function packWasm(source) {
  const [file, wasm] = [`dist/wasm/${path.basename(source)}.gz`, readFileSync(source)];
  const isCurrent = existsSync(file) && gunzipSync(readFileSync(file)).equals(wasm);
  if (!isCurrent) writeFileSync(file, gzipSync(wasm, { level: 9 }));
  return path.basename(file);
}

function licenceOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(path.join(folder, file), 'utf8').replaceAll('\r', '').trim());
  return [`${name} ${version} (${license ?? 'no licence declared'})`, ...texts].join('\n\n');
}

function empty(folder, kept) {
  for (const name of readdirSync(folder))
    if (!kept.includes(name)) rmSync(path.join(folder, name), { recursive: true });
}

mkdirSync('dist/wasm', { recursive: true });
empty('dist', ['wasm']);
const exported = Object.entries(PROGRAMS).map(([name, file]) => `export const ${name} = () => import('${file}');`);
const ours = await build({
  ...common,
  stdin: { contents: exported.join('\n'), resolveDir: '.' },
  outfile: 'dist/codex-verdict.js',
  format: 'esm',
  plugins: [vendored],
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module';\nconst require = __createRequire(import.meta.url);",
  },
});
const theirs = await build({
  ...common,
  entryPoints: [...libraries].map((library) => ({ in: library, out: vendorName(library) })),
  outdir: 'dist/vendor',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  plugins: [shared],
  define: { 'import.meta.url': '__fileUrl' },
  banner: { js: "'use strict';\nconst __fileUrl = require('node:url').pathToFileURL(__filename).href;" },
});
for (const name of Object.keys(PROGRAMS)) {
  const program = `#!/usr/bin/env node\nimport { ${name} } from './codex-verdict.js';\n\nawait ${name}();\n`;
  writeFileSync(`dist/${name}.js`, program, { mode: 0o755 });
}

const named = readFileSync('dist/codex-verdict.js', 'utf8').matchAll(/"([\w-]+\/[\w-]+\.wasm)"/g);
const wasmFiles = [...named].map(([, file]) => `node_modules/${file}`);
empty('dist/wasm', wasmFiles.map(packWasm));

const inputs = [...Object.keys({ ...ours.metafile.inputs, ...theirs.metafile.inputs }), ...wasmFiles];
const folders = inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
const licences = [...new Set([...new Set(folders)].map(licenceOf))].sort();
writeFileSync('dist/licenses.txt', `${licences.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
