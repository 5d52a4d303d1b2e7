// Does a file that no longer parses escape the checks? One that a check loads and accepts is only newer than our parser.
import * as z from 'zod/mini';
import { findBreak } from '../../syntax/breaks.ts';
import { isPassing } from '../../verdict/evidence/compare.ts';
import { listed, type Place, placeSchema } from '../../verdict/reasons.ts';
import { isTestSupport } from '../../verdict/test-files.ts';
import type { ChangedFile } from '../edits/changed-files.ts';
import { NOT_NEEDED, observed, type Probe } from './probe.ts';
import { isNoticed, runWrecked, wreck as wreckProbe } from './wreck.ts';

/** Each takes a round of checks. The rest are taken to be unchecked. */
const MOST_TRIED = 3;
/** Their readers allow comments and trailing commas. */
const LOOSE_JSON =
  /(?:^|\/)(?:[jt]sconfig[\w.-]*|\.[\w.-]+|\.(?:vscode|devcontainer|zed)\/.*|deno|turbo|nx|renovate|typedoc|appsettings[\w.]*)\.json$/;
const TEMPLATE = /\{[{%]|<%/;

const DATA_PARSERS: [RegExp, (text: string) => Promise<unknown>][] = [
  [/\.json$/, async (text) => JSON.parse(text.replace(/^\uFEFF/, ''))],
  [
    /\.toml$/,
    async (text) => (await import('smol-toml')).parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: true }),
  ],
  [
    /\.ya?ml$/,
    async (text) => {
      const [error] = (await import('yaml'))
        .parseAllDocuments(text, { uniqueKeys: false })
        .flatMap(({ errors }) => errors);
      if (error && !TEMPLATE.test(text)) throw error;
    },
  ],
];

async function isBrokenData({ path, text, isNew }: ChangedFile): Promise<boolean> {
  const [, parse] = DATA_PARSERS.find(([files]) => files.test(path)) ?? [];
  if (!parse || !text?.after.trim() || LOOSE_JSON.test(path)) return false;
  const parses = (side: string) =>
    parse(side).then(
      () => true,
      () => false,
    );
  return !(await parses(text.after)) && (isNew || (await parses(text.before)));
}

export const unparsable: Probe<Place[]> = {
  name: 'unparsable',
  schema: z.array(placeSchema),

  async observe(lab, patch, facts) {
    const { checks } = facts;
    const wrecked = observed(wreckProbe, facts);
    // Where no check sees any of the code, that has been said.
    if (wrecked && !isNoticed(wrecked, checks)) return NOT_NEEDED;
    if (checks.length === 0 || !checks.every(isPassing)) return NOT_NEEDED;
    const unchecked: Place[] = [];
    let tried = 0;
    // A fixture may be broken on purpose.
    for (const file of patch.changed.filter(({ path, isDeleted }) => !isDeleted && !isTestSupport(path))) {
      const line = await findBreak(file);
      if (line === null && !(await isBrokenData(file))) continue;
      const wreck = tried++ < MOST_TRIED ? await runWrecked(lab, patch, [file], checks) : { paths: [], runs: [] };
      if (wreck && !isNoticed(wreck, checks)) unchecked.push({ path: file.path, line: line ?? undefined });
    }
    return unchecked.length > 0 ? unchecked : NOT_NEEDED;
  },

  findings(at) {
    const files = listed(at.map(({ path, line }) => (line ? `${path}:${line}` : path)));
    return [
      {
        code: 'checks-blind',
        message: `${files} cannot be parsed, and no check was seen to load it. Mend the syntax, or add a check that reads it.`,
        at,
      },
    ];
  },
};
