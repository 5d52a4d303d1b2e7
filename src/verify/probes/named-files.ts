// Are the files there that the task expects, and those that the worker says it changed?

import path from 'node:path';
import type { RunContext } from '../../commands/context.ts';
import { matchGlobs } from '../../settings/globs.ts';
import { type Capture, NOTHING_CAPTURED, omittedPaths } from '../../verdict/capture.ts';
import { type Inspection, inspectionSchema } from '../../verdict/measurements.ts';
import { expectedFileReasons } from '../../verdict/rules/patch.ts';
import { ABSENT, shownPath } from '../../workspace/changes.ts';
import { textSearch } from '../../workspace/text-search.ts';
import { isRegular, type Patch, pathsOnBase } from '../edits/changed-files.ts';
import type { Probe } from './probe.ts';

/** The paths that a claim may mean: models decorate them with quotes, line numbers, notes and diff prefixes. */
export function spellingsOf(claim: string, workingDirectory: string): string[] {
  const bare = claim.trim().replace(/^(?:[-*] |[AMDR] +|(?:added|modified|deleted|new|updated|created):? +)/i, '');
  const forms = [claim, bare, /`([^`]+)`/.exec(bare)?.[1], ...(/^\[(.+)\]\((.+)\)/.exec(bare)?.slice(1) ?? [])]
    .flatMap((form) =>
      form ? [form, form.split(/ (?:->|=>|→) /).at(-1) ?? '', form.split(/ \(| [-–—] |: /)[0] ?? ''] : [],
    )
    .flatMap((form) => [form, form.replace(/^["'`<]+|["'`>.,]+$/g, '').replace(/(:\d+([-:]\d+)?|#L\d+(-L?\d+)?)$/, '')])
    .flatMap((form) => [form, form.replaceAll('\\', '/').replace(/^(file:\/\/)?\/*([ab]\/)?/, '')]);
  const paths = forms.flatMap((form) => [path.join('.', form), path.join(workingDirectory, form)]);
  return [...new Set(paths.map((form) => form.replace(/\/$/, '')))];
}

const folded = (file: string): string => file.normalize('NFC').toLowerCase();

/** Whether some spelling is one of the files, a folder above one, or a glob that matches one. */
function finderIn(files: string[]): (spellings: string[]) => boolean {
  const known = new Set<string>();
  for (const file of files) {
    for (let part = folded(file); part !== '.' && !known.has(part); part = path.dirname(part)) known.add(part);
  }
  const globs = (spellings: string[]) =>
    spellings.filter((form) => /^[^!].*[*{]|^[*{]/.test(form) && form.length < 200);
  return (spellings) => spellings.some((form) => known.has(folded(form))) || files.some(matchGlobs(globs(spellings)));
}

async function findClaimedFiles(context: RunContext, claims: string[], capture: Capture) {
  const changed = finderIn(capture.patch?.files.flatMap(({ path, from }) => (from ? [path, from] : [path])) ?? []);
  const omitted = omittedPaths(capture);
  const leftOut = finderIn([...capture.excluded, ...omitted, ...capture.ignoredExpected.map(({ path }) => path)]);
  const excluded = matchGlobs(context.settings.excludePaths);
  let inBase: ReturnType<typeof finderIn> | undefined;
  const found: Inspection['claimedFiles'] = [];
  for (const claim of claims) {
    const spellings = spellingsOf(claim, context.settings.workingDirectory);
    const isOmitted = spellings.some((form) => omitted.some((place) => `${form}/`.startsWith(`${place}/`)));
    if (changed(spellings)) found.push({ claim, found: 'changed' });
    else if (leftOut(spellings) || spellings.some(excluded) || isOmitted) found.push({ claim, found: 'left-out' });
    else {
      inBase ??= finderIn(await pathsOnBase(context));
      found.push({ claim, found: inBase(spellings) ? 'unchanged' : 'missing' });
    }
  }
  return found;
}

async function findExpectedFiles({ settings, store }: RunContext, patch: Patch): Promise<Inspection['expected']> {
  const matches = matchGlobs(settings.expectFiles);
  const search = textSearch(settings.expectText);
  const expected: Inspection['expected'] = [];
  for (const { path: raw, oldPath, before, after } of patch.changed.map(({ change }) => change)) {
    const written = isRegular(after) && (before.mode === ABSENT || raw !== oldPath || before.id !== after.id);
    if (!written || !matches(shownPath(raw))) continue;
    const content = (await store.git(['cat-file', 'blob', after.id])).stdout;
    const blank = content.length < 1000 && new TextDecoder().decode(content).trim() === '';
    if (!blank) expected.push({ path: shownPath(raw), ...search(content) });
  }
  return expected;
}

export const namedFiles: Probe<Inspection> = {
  name: 'named-files',
  schema: inspectionSchema,

  async observe({ context }, patch, facts) {
    const capture = facts.capture ?? NOTHING_CAPTURED;
    return {
      expected: [...capture.ignoredExpected, ...(await findExpectedFiles(context, patch))],
      claimedFiles: await findClaimedFiles(context, facts.testimony.report?.files ?? [], capture),
    };
  },

  findings: (inspection, { policy }) => expectedFileReasons(inspection, policy),
};
