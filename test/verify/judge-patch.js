import fs from 'node:fs';
import { write } from '../support/moves.js';
import { makeWorld } from '../support/world.js';

/** A whole run whose worker writes these files, and deletes those that are null. */
export async function judgePatch(base, changes, settings, env) {
  const world = await makeWorld(base);
  Object.assign(world.env, env);
  const steps = Object.entries(changes).map(([file, text]) =>
    text === null ? `rm '${file}'` : write(file, text).shell,
  );
  const result = await world.run({ 'worker-command': steps.join(' && '), ...settings });
  const message = (code) => result.verdict.reasons.find((reason) => reason.code === code)?.message;
  const runs = fs.readdirSync(`${world.out}/logs`).flatMap((name) => /^check-(.*)\.log$/.exec(name)?.[1] ?? []);
  const logOf = (run) => fs.readFileSync(`${world.out}/logs/check-${run}.log`, 'utf8');
  return { ...result, message, logOf, runs: runs.sort() };
}
