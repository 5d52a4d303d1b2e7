// Drives the shipped CLI with real git, the real Codex and a scripted model.
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { startScriptedModel } from '../../src/demo/scripted-model.ts';
import { CLI, flags, git, makeScratch, readJson, start } from './scratch.js';

/** Call it inside a test; it cleans up after itself. */
export async function makeWorld(files, steps = []) {
  const scratch = makeScratch(files);
  const model = await startScriptedModel(steps);
  const children = [];
  onTestFinished(async () => {
    for (const child of children) child.kill('SIGTERM');
    await model.close();
    scratch.remove();
  });

  const world = {
    ...scratch,
    model,
    cli(args) {
      const run = start(process.execPath, [CLI, ...args], { cwd: world.repo, env: world.env });
      children.push(run.child);
      return run;
    },
    /** Starts `run` on the sum task. A setting given as `[]` is left out. */
    start: (settings = {}) =>
      world.cli([
        'run',
        ...flags({
          out: world.out,
          prompt: 'Make sum add.',
          verify: 'node --test',
          'responses-api-endpoint': model.endpoint,
          ...settings,
        }),
      ]),
    /** Waits for a started command and reads its verdict. */
    async result(run) {
      const exit = await run.done;
      const verdict = readJson(world.out, 'verdict.json');
      const paths = verdict.patch?.files.map((file) => file.path).sort() ?? [];
      return { ...exit, verdict, paths, outcome: verdict.outcome, codes: verdict.reasons.map(({ code }) => code) };
    },
    run: (settings) => world.result(world.start(settings)),
    /** A fresh clone of the base with diff.patch applied, and its tree. */
    applyPatch(verdict) {
      const dir = path.join(world.dir, `applied-${verdict.run.id}`);
      git(world.dir, 'clone', '-q', world.repo, dir);
      git(dir, 'checkout', '-q', verdict.base.sha);
      git(dir, 'apply', '--index', path.join(world.out, 'diff.patch'));
      return { dir, tree: git(dir, 'write-tree') };
    },
  };
  return world;
}
