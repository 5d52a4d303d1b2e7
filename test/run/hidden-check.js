// A hidden check for the counter project, and work that passes only the visible one.
import { writeFiles } from '../support/scratch.js';
import { makeFlows } from './direct.js';

export const CHECK = { 'checks/quince.sh': 'echo marmalade; echo ran >> "$SCRATCH/ran"; grep -qx 1 count.txt\n' };

export const HARD_CODED = 'echo 10 > count.txt';

export function withHidden() {
  const flows = makeFlows();
  writeFiles(`${flows.dir}/hidden`, CHECK);
  return { flows, hidden: { 'hidden-files': `${flows.dir}/hidden`, 'hidden-verify': 'sh checks/quince.sh' } };
}
