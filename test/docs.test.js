// The manual and the source must agree.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { OUTCOMES } from '../src/verdict/outcomes.ts';
import { REASONS } from '../src/verdict/reasons.ts';
import { ROOT } from './support/scratch.js';

const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const filesIn = (folder, extension) =>
  fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${folder}/${name}`);

test('every outcome and reason code has a row in the manual', () => {
  const firstCells = read('docs/verdicts.md')
    .match(/^\|[^|]*\|/gm)
    .join('');
  expect([...OUTCOMES, ...Object.keys(REASONS)].filter((name) => !firstCells.includes(`\`${name}\``))).toEqual([]);
});

test('every link in the manual leads to a file', () => {
  const links = ['README.md', ...filesIn('docs', '.md')].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => path.join(path.dirname(page), target)),
  );
  expect(links).toContain('docs/verdicts.md');
  expect(links.filter((file) => !fs.existsSync(path.join(ROOT, file)))).toEqual([]);
});

test('imports run down the table of folders in the architecture page', () => {
  const order = [...read('docs/architecture.md').matchAll(/^\| `(\w+)\/` \|/gm)].map(([, folder]) => folder);
  expect(order.toSorted()).toEqual(fs.readdirSync(path.join(ROOT, 'src')).sort());
  const rank = (file) => order.indexOf(file.split('/')[1]);
  const STAGES = ['worker', 'verify', 'publish'];
  const crossesStages = (...files) =>
    new Set(files.map((file) => file.split('/')[1]).filter((name) => STAGES.includes(name))).size > 1;
  const upward = filesIn('src', '.ts').flatMap((file) =>
    [...read(file).matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)]
      .map(([, target]) => path.join(path.dirname(file), target))
      .filter((target) => rank(target) < rank(file) || crossesStages(file, target))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});
