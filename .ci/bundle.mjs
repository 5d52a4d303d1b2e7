import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const entries = { cli: 'src/cli/main.ts', action: 'src/action/main.ts', post: 'src/action/post.ts' };

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: entries,
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  // A command loads only the chunks it needs; Octokit and the artifact client are most of the size.
  splitting: true,
  minify: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Otherwise a linked node_modules would change the output.
  preserveSymlinks: true,
  legalComments: 'linked',
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  logLevel: 'warning',
});
