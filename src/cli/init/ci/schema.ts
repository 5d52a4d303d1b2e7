// The parts of a workflow file that init reads. Every scalar is text, so that Python 3.10 is not 3.1.
import { parse } from 'yaml';
import * as z from 'zod';
import { orElse } from '../../../system/or-else.ts';

const text = z.string().optional();
const texts = z.union([z.string().transform((one) => [one]), z.array(z.string())]);
/** A mapping, or one expression that gives a mapping. */
const values = z.union([z.string(), z.record(z.string(), z.string())]).optional();
/** A key with nothing after it is read as empty text. */
const orEmpty = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const inputs = orEmpty(z.record(z.string(), orEmpty(z.object({ default: text }))));

const scope = {
  name: text,
  env: values,
  defaults: orEmpty(z.object({ run: z.object({ 'working-directory': text, shell: text }).optional() })),
};
const guarded = { ...scope, if: text, 'continue-on-error': text, uses: text, with: values };

const step = z.object({ ...guarded, id: text, run: text, shell: text, 'working-directory': text });

const job = z.object({
  ...guarded,
  needs: texts.optional(),
  'runs-on': z.unknown().optional(),
  environment: z.unknown().optional(),
  container: z.unknown().optional(),
  services: z.unknown().optional(),
  outputs: orEmpty(z.record(z.string(), z.string())),
  strategy: orEmpty(z.object({ matrix: z.unknown().optional() })),
  steps: z.array(step).default([]),
});

const trigger = z.object({
  tags: texts.optional(),
  branches: texts.optional(),
  paths: texts.optional(),
  'paths-ignore': texts.optional(),
  inputs,
});
export type Trigger = z.infer<typeof trigger>;

const on = z.union([
  texts.transform((events): Record<string, Trigger> => Object.fromEntries(events.map((event) => [event, {}]))),
  z.record(z.string(), trigger.catch({})),
]);

const workflow = z.object({ ...scope, on, jobs: z.record(z.string(), job) });
const action = z.object({ inputs, runs: z.object({ steps: z.array(step) }) });

export type WrittenStep = z.infer<typeof step>;
export type WrittenJob = z.infer<typeof job>;
export type Workflow = z.infer<typeof workflow>;

const read = <T>(schema: z.ZodType<T>, source: string): T | null =>
  orElse(() => schema.parse(parse(source, { schema: 'failsafe', logLevel: 'error' })), null);

/** Null for a text that is not one. */
export const parseWorkflow = (source: string) => read(workflow, source);
export const parseCompositeAction = (source: string) => read(action, source);

/** The `filters` of dorny/paths-filter, in which a list may hold another by an alias. */
export const parseFilters = (source: string) =>
  read(z.record(z.string(), z.union([texts, z.array(texts).transform((lists) => lists.flat())])), source);
