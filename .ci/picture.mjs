// Draws docs/comment.png with the real renderer. Given a folder, it draws every kind of page there instead, unfolded
// with --open. It needs chromium and a font with emoji.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import markdownIt from 'markdown-it';

const WIDTH = 800;
const here = (file) => path.join(import.meta.dirname, file);
const { values, positionals } = parseArgs({ options: { open: { type: 'boolean' } }, allowPositionals: true });
const scratch = mkdtempSync(path.join(tmpdir(), 'picture-'));

// The pages are our own, and Chromium's sandbox does not start as root.
const FLAGS = ['--headless', '--no-sandbox', '--disable-background-networking', `--user-data-dir=${scratch}/profile`];
const chromium = (...args) => execFileSync('chromium', [...FLAGS, ...args], { encoding: 'utf8', stdio: 'pipe' });

function draw(markdown, image) {
  const file = path.join(scratch, 'page.html');
  const body = markdownIt({ html: true }).render(
    markdown.replaceAll('<details>', values.open ? '<details open>' : '$&'),
  );
  const style = readFileSync(here('picture/page.css'), 'utf8');
  const measure = '<script>document.title = document.documentElement.offsetHeight</script>';
  writeFileSync(file, `<!doctype html><meta charset="utf-8"><style>${style}</style>${body}${measure}`);
  const [, height] = /<title>(\d+)/.exec(chromium(`--window-size=${WIDTH},600`, '--dump-dom', file));
  mkdirSync(path.dirname(image), { recursive: true });
  // A lower window is drawn only in part.
  chromium(`--window-size=${WIDTH},${Math.max(height, 300)}`, `--screenshot=${image}`, file);
}

try {
  // Node 20 cannot import the TypeScript of the renderer.
  const outfile = path.join(scratch, 'pages.cjs');
  await build({ entryPoints: [here('picture/pages.mjs')], bundle: true, platform: 'node', outfile });
  const { PAGES } = (await import(pathToFileURL(outfile))).default;
  const [folder] = positionals;
  if (folder) for (const [name, page] of Object.entries(PAGES)) draw(page, path.resolve(folder, `${name}.png`));
  else draw(PAGES.halfDone, here('../docs/comment.png'));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
