// One case through the bundled CLI, on default settings, with a worker that applies the case's patch.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { quote } from 'shell-quote';
import { flags, readJson, writeFiles } from '../../support/scratch.js';
import { digest } from './checks.js';

export function buildOf(cli) {
  const dist = path.dirname(cli);
  const scripts = fs.readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.js'));
  return digest(Buffer.concat(scripts.sort().map((name) => fs.readFileSync(path.join(dist, name)))));
}

export function runProduct({ repository, verify, out, cli }, { id, base, tree, prompt }) {
  const dir = path.join(out, 'runs', id);
  fs.rmSync(dir, { recursive: true, force: true });
  const patch = repository.git(['diff', '--binary', '--no-renames', base.id, tree.id], { encoding: 'buffer' });
  writeFiles(dir, { 'work.patch': patch, 'prompt.txt': prompt || 'No message.' });
  repository.checkOut(base);
  const settings = {
    out: path.join(dir, 'run'),
    'prompt-file': path.join(dir, 'prompt.txt'),
    'worker-command': quote(['git', 'apply', '--whitespace=nowarn', path.join(dir, 'work.patch')]),
    verify,
  };
  const { stderr } = spawnSync(process.execPath, [cli, 'run', ...flags(settings)], {
    cwd: repository.dir,
    env: { ...process.env, XDG_STATE_HOME: path.join(out, 'state') },
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (!fs.existsSync(path.join(settings.out, 'verdict.json'))) throw new Error(`${id} has no verdict:\n${stderr}`);
  const { outcome, reasons, summary, verification } = readJson(settings.out, 'verdict.json');
  return { outcome, reasons: reasons.map(({ code }) => code), proof: verification?.proof, summary };
}
