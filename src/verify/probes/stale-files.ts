// Is what was tested what ships? Not when install or setup rewrites a committed file first.
import * as z from 'zod/mini';
import { listed } from '../../verdict/reasons.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

export const staleFiles: Probe<string[]> = {
  name: 'stale-files',
  schema: z.array(z.string()),

  async observe(lab, _, { measurements }) {
    const rewritten = measurements?.changedBySetup ?? [];
    if (rewritten.length === 0) return NOT_NEEDED;
    const onBase = new Set(await lab.base.changedBySetup());
    const stale = rewritten.filter((file) => !onBase.has(file));
    return stale.length > 0 ? stale : NOT_NEEDED;
  },

  findings(paths) {
    const message = `With the patch, install or setup rewrites ${listed(paths)}, so what was tested is not what is committed. Generate it again, as part of the patch.`;
    return [{ code: 'generated-stale', message, at: paths.map((path) => ({ path })) }];
  },
};
