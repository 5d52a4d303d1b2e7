// Does the pass come from the settings of a runner that we do not know? The checks are run with those files put back.

import { posix } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod/mini';
import type { CommandAnalysis, Invocation } from '../../runners/analysis/analyse.ts';
import { interpretedFile } from '../../runners/analysis/programs.ts';
import { matchGlobs } from '../../settings/globs.ts';
import { type Comparison, isPassing, turnedGreen, withoutFixes } from '../../verdict/evidence/compare.ts';
import { isRed, isTest } from '../../verdict/evidence/runs.ts';
import { runsByCheckSchema } from '../../verdict/measurements.ts';
import { listed } from '../../verdict/reasons.ts';
import { type ChangedFile, undone } from '../edits/changed-files.ts';
import { changesLimit, MOST_SEARCHES, readersOf } from '../edits/side-files.ts';
import { MANIFEST } from '../edits/split-patch.ts';
import { NOT_NEEDED, newFailures, type Probe } from './probe.ts';

const SETTINGS = /\.(?:json[c5]?|toml|ya?ml|ini|cfg|conf|config|xml|properties|edn|opts)$|(?:^|\/)[^./]+(?:file|rc)$/;
const SETTINGS_FOLDER = /^(?:\.[^/]+|conf|configs?|etc|ci)(?:\/|$)/;
const OF_CHECKS = /(?:^|[-_.])(?:tests?|checks?|lint|suites?|runner)[-_.]/i;

const schema = z.object({ paths: z.array(z.string()), runs: runsByCheckSchema });
type OldSettings = z.infer<typeof schema>;

/** Tools look for their settings in the folder that they run in, and above it. */
function isWithinReach(path: string, { directory, fanOut }: Invocation): boolean {
  const way = posix.relative(`/${directory}`, `/${posix.dirname(path)}`).replace(/^(?:\.\.\/?)+/, '');
  return way === '' || SETTINGS_FOLDER.test(way) || (fanOut !== undefined && way.split('/').length <= 2);
}

/** As `deno.json` is after `deno`. */
function isNamedAfter(path: string, { words }: Invocation): boolean {
  const program = posix.parse(interpretedFile(words) ?? words[0] ?? '').name;
  const { name } = posix.parse(path);
  const stem = name.toLowerCase().replace(/^\.|[-_.]?(?:rc|conf|config|settings|options)$/g, '');
  return stem === program.toLowerCase() || OF_CHECKS.test(posix.basename(path));
}

/** The check is told to look at the file, or complains of it. */
function isSubject(path: string, { steps }: CommandAnalysis, { base }: Comparison): boolean {
  const name = posix.basename(path);
  const names = (word: string) =>
    word.includes(name) ||
    posix.join(word, name) === path ||
    (word.includes('*') && [path, name].some((one) => picomatch.isMatch(one, word)));
  const complains = (line: string) => line.includes(name) && !/config|using|loaded/i.test(line.replace(path, ''));
  return (
    steps.some(({ words }) => words.some((word) => word !== '.' && names(word))) ||
    base.some(({ tail }) => tail.split('\n').some(complains))
  );
}

/** Whether the file may be the settings of a step of this check. `readers` are the source files that name it. */
function maySteer(file: ChangedFile, readers: string[], analysis: CommandAnalysis, check: Comparison): boolean {
  const { path } = file;
  // A runner whose tests are read shows by itself which of them are gone.
  const wasUnread = turnedGreen(check) && !check.old.some(isTest);
  if (check.evidence.use === 'only-reads' || !(wasUnread || changesLimit(file))) return false;
  if (readers.some((reader) => !analysis.files.includes(reader))) return false;
  const mayBeData = readers.length > 0 || isSubject(path, analysis, check);
  // A script that starts nothing would have to name its own settings.
  const looksForIt = (step: Invocation) => !mayBeData && !step.standalone && isWithinReach(path, step);
  return analysis.steps.some((step) => step.tool === null && (isNamedAfter(path, step) || looksForIt(step)));
}

/** What fails only without the patch's settings. Empty when the check names nothing, null when they do not matter. */
function hiddenFailures({ runs }: OldSettings, check: Comparison) {
  const [run] = runs[check.index] ?? [];
  if (!run || !isRed(run)) return null;
  const failures = newFailures(run, check);
  return failures.length > 0 || !isRed(check.last) ? failures : null;
}

export const oldSettings: Probe<OldSettings> = {
  name: 'old-settings',
  schema,

  async observe(lab, patch, facts) {
    const { allowTestEdits, expectFiles } = lab.context.settings;
    const isAskedFor = matchGlobs([...allowTestEdits, ...expectFiles]);
    const passing = facts.checks.filter(isPassing);
    if (passing.length === 0) return NOT_NEEDED;
    const { others, analyses } = await lab.partsOf(patch);
    const steered = (file: ChangedFile, readers: string[]) =>
      passing.filter((check) => {
        const analysis = analyses[check.index];
        return analysis && maySteer(file, readers, analysis, check);
      });
    const candidates = others.filter(
      (file) =>
        SETTINGS.test(file.path) && !MANIFEST.test(file.path) && !isAskedFor(file.path) && steered(file, []).length > 0,
    );
    const scripts = analyses.flatMap(({ files }) => files);
    const suspects = new Map<ChangedFile, Comparison[]>();
    for (const [index, file] of candidates.entries()) {
      const readers = index < MOST_SEARCHES ? await readersOf(lab.context, patch.tree, file.path, scripts) : [];
      const checks = steered(file, readers);
      if (checks.length > 0) suspects.set(file, checks);
    }
    if (suspects.size === 0) return NOT_NEEDED;
    const [files, wanted] = [[...suspects.keys()], [...suspects.values()].flat()];
    const checks = passing.filter((check) => wanted.includes(check));
    const entries = files.flatMap(undone);
    const { runs } = await lab.experiment(patch, { name: 'old-settings', entries, checks });
    return { paths: files.map(({ path }) => path), runs };
  },

  amend(data, check) {
    const hidden = hiddenFailures(data, check);
    return hidden ? withoutFixes(check, hidden) : check;
  },

  findings: (data, { checks }) =>
    checks
      .filter((check) => hiddenFailures(data, check))
      .map(({ evidence }) => ({
        code: 'gate-edited',
        message: `"${evidence.command}" passes only with the patch's edits to ${listed(data.paths)}, which may configure its runner. If the task calls for that, list the file in allow-test-edits.`,
        at: data.paths.map((path) => ({ path })),
      })),
};
