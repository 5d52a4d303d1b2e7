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

/** Throws unless the text is valid. Each parser is loaded only when it is needed. */
async function parseData(path: string, text: string): Promise<void> {
  const bare = text.replace(/^\uFEFF/, '');
  if (path.endsWith('.json')) JSON.parse(bare);
  else if (path.endsWith('.toml')) (await import('smol-toml')).parse(bare, { integersAsBigInt: true });
  else if (/\.ya?ml$/.test(path)) {
    const documents = (await import('yaml')).parseAllDocuments(text, { uniqueKeys: false });
    const [error] = documents.flatMap(({ errors }) => errors);
    if (error && !TEMPLATE.test(text)) throw error;
  }
}

async function isBrokenData({ path, text, isNew }: ChangedFile): Promise<boolean> {
  if (!text?.after.trim() || LOOSE_JSON.test(path)) return false;
  const fails = async (side: string) => (await parseData(path, side).catch(() => true)) === true;
  return (await fails(text.after)) && (isNew || !(await fails(text.before)));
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
    const message = `${files} cannot be parsed, and no check was seen to load it. Mend the syntax, or add a check that reads it.`;
    return [{ code: 'checks-blind', message, at }];
  },
};
