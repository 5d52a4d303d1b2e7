// Writes everything that repeats the table of settings or a schema. With --check it only says what is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';

const ROOT = path.resolve(import.meta.dirname, '..');
const read = (file) => (existsSync(path.join(ROOT, file)) ? readFileSync(path.join(ROOT, file), 'utf8') : '');

// Node 20 cannot import the TypeScript that the writers draw on.
const { outputFiles } = await build({
  entryPoints: [path.join(ROOT, '.ci/generate/files.mjs')],
  bundle: true,
  write: false,
  format: 'esm',
  platform: 'node',
  banner: {
    js: `import{createRequire}from'node:module';const require=createRequire(${JSON.stringify(import.meta.url)});`,
  },
});
const { generatedFiles } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
);

for (const [file, content] of Object.entries(generatedFiles(read))) {
  if (read(file) === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${file} is stale. Run "npm run generate".`);
    process.exitCode = 1;
  } else writeFileSync(path.join(ROOT, file), content);
}
