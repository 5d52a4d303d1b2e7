// Hidden checks go around the work job: the plan only says that there are some, and the verify job looks them up itself.
import { type Layer, mergeLayers } from '../../settings/resolve.ts';
import type { Settings } from '../../settings/table.ts';
import { invalidSettings } from '../../verdict/reasons.ts';
import { hiddenBranchOf } from '../../verify/hidden-files.ts';
import { withConfig } from '../config.ts';
import { batchInput, checksOutEveryBranch } from '../runner/inputs.ts';
import { layersOf, type Step } from '../step.ts';
import { assignFromBatch } from './matrix-task.ts';

const HIDDEN = ['hidden-verify', 'hidden-files'];

export const withoutHidden = (layer: Layer): Layer =>
  Object.fromEntries(Object.entries(layer).filter(([name]) => !HIDDEN.includes(name)));

/** Why the hidden files would be within reach of the work job. */
export function exposuresOf(settings: Settings): string[] {
  if (!settings.hiddenFiles) return [];
  if (!hiddenBranchOf(settings)) {
    return ['hidden-files names a folder, which the work job could read too. Push the files and use branch:<name>.'];
  }
  const remedy = 'For the whole history of one branch, give a large number such as 100000.';
  return checksOutEveryBranch() ? [`fetch-depth: 0 would bring hidden-files into the work job. ${remedy}`] : [];
}

/** Found as the plan job found them. Throws a Refusal if they are not there, since the patch would pass unchecked. */
export async function hiddenLayer(step: Step): Promise<Layer> {
  const layers = batchInput() ? (await assignFromBatch(step)).layers : layersOf((await withConfig(step)).step);
  const merged = mergeLayers(layers);
  if (merged['hidden-verify']) return Object.fromEntries(HIDDEN.map((name) => [name, merged[name]]));
  throw invalidSettings('The plan job had hidden-verify and this job has not. Give it to both.');
}
