// Calls the flows in this process, without the bundle.
import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { runTask } from '../../src/run/run.ts';
import { git, makeScratch, writeFiles } from '../support/scratch.js';

/** A project of one data file, whose check is quick. */
export const COUNTER = { 'count.txt': '0\n', 'notes.md': 'one\n' };
export const COUNT = 'echo 1 > count.txt';

export function makeFlows(files = COUNTER) {
  const scratch = makeScratch(files);
  onTestFinished(scratch.remove);
  const { repo, env } = scratch;
  const warnings = [];
  const progress = { step() {}, info() {}, warn: (text) => warnings.push(text) };
  const around = { env, progress, signal: new AbortController().signal };
  const defaults = { prompt: 'Count.', verify: 'grep -q 1 count.txt', 'worker-command': COUNT, publish: 'none' };
  return {
    ...scratch,
    around,
    warnings,
    async run(settings = {}, request = {}) {
      const layers = [defaults, settings];
      const result = await runTask({ stage: 'all', repo, out: scratch.out, layers, ...around, ...request });
      const { verdict } = result;
      const paths = verdict.patch?.files.map((file) => file.path).sort() ?? [];
      return { ...result, paths, outcome: verdict.outcome, codes: verdict.reasons.map(({ code }) => code) };
    },
    commit(changes) {
      writeFiles(repo, changes);
      git(repo, 'add', '-A');
      git(repo, 'commit', '-qm', 'more');
      return git(repo, 'rev-parse', 'HEAD');
    },
    read: (...parts) => fs.readFileSync(path.resolve(scratch.out, ...parts), 'utf8'),
  };
}

/** The settings for one candidate per command. */
export const oneEach = (...commands) => ({
  candidates: commands.length,
  'worker-command': `case $VERDICT_CANDIDATE in ${commands.map((command, index) => `${index + 1}) ${command};;`).join(' ')} esac`,
});
