// Which packages does the patch bring in? That counts against nothing, but a reviewer wants to know.
import type * as z from 'zod/mini';
import { dependenciesSchema } from '../../verdict/schema.ts';
import { findNewDependencies } from '../../workspace/dependencies.ts';
import { NOT_NEEDED, type Probe } from './probe.ts';

export const dependencies: Probe<z.infer<typeof dependenciesSchema>> = {
  name: 'dependencies',
  schema: dependenciesSchema,

  async observe({ context: { store, base } }, { tree, files }) {
    const found = await findNewDependencies(store, base, tree, files);
    return found.length > 0 ? found : NOT_NEEDED;
  },
};
