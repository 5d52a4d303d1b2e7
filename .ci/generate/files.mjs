import * as z from 'zod/mini';
import { taskFileSchema } from '../../src/settings/file/task-keys.ts';
import { batchSchema } from '../../src/verdict/batch.ts';
import { verdictSchema } from '../../src/verdict/schema.ts';
import { publicAction, stageAction } from './actions.mjs';
import { settingsPage } from './settings-page.mjs';
import { fillWorkflow } from './workflows.mjs';

/** As input, a schema stays open to the fields that later versions add. */
const jsonSchema = (title, schema) =>
  `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input', target: 'draft-7' }) }, null, 2)}\n`;

export function generatedFiles(read) {
  const workflows = ['task', 'check', 'batch'].map((name) => `.github/workflows/${name}.yml`);
  return {
    'action.yml': publicAction(),
    '.github/actions/stage/action.yml': stageAction(),
    ...Object.fromEntries(workflows.map((file) => [file, fillWorkflow(read(file))])),
    'docs/settings.md': settingsPage(),
    'docs/verdict.schema.json': jsonSchema('codex-verdict verdict.json', verdictSchema),
    'docs/batch.schema.json': jsonSchema('codex-verdict batch.json', batchSchema),
    'docs/tasks.schema.json': jsonSchema('codex-verdict task file', taskFileSchema()),
  };
}
