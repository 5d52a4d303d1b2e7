import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BUGGY, DIE, FIX, GREEN, SUM_FIXED, says, write } from '../support/moves.js';
import { processesOf, until } from '../support/scratch.js';
import { makeWorld } from '../support/world.js';

test('the run folder is whole, and usage is known for a turn that died', async () => {
  const world = await makeWorld(BUGGY, [FIX, { shell: 'true' }, DIE]);
  const { verdict, stdout } = await world.run({ json: true });
  const names = ['claims.json', 'diff.patch', 'events.jsonl', 'logs', 'prompt.md', 'summary.md', 'verdict.json'];
  expect(fs.readdirSync(world.out)).toEqual(expect.arrayContaining(names));
  expect(verdict.worker.usage).toEqual({ inputTokens: 200, cachedInputTokens: 80, outputTokens: 40, totalTokens: 240 });
  expect(JSON.parse(stdout)).toEqual(verdict);
});

test.each(['SIGINT', 'SIGTERM'])('%s saves patch and verdict within 7 seconds', async (signal) => {
  const world = await makeWorld(BUGGY);
  const stubborn = `${write('sum.js', SUM_FIXED).shell}; trap '' TERM INT; setsid sleep 300 & touch "$SCRATCH/ready"; sleep 300`;
  const run = world.start({ 'worker-command': stubborn });
  await until(() => fs.existsSync(`${world.dir}/ready`));
  const sent = Date.now();
  run.child.kill(signal);
  const { verdict, paths, codes } = await world.result(run);
  expect(Date.now() - sent).toBeLessThan(7000);
  expect([verdict.outcome, verdict.worker.ending, paths]).toEqual(['unverified', 'cancelled', ['sum.js']]);
  expect(codes).toContain('cancelled');
  expect(processesOf(world)).toEqual([]);
});

test('another agent gets the brief on stdin, may report, and cannot hold the run open', async () => {
  const world = await makeWorld(BUGGY);
  const report = JSON.stringify(says({ files: ['sum.js'] }).message);
  const agent = `cat > "$SCRATCH/brief"; ${write('sum.js', SUM_FIXED).shell}; echo '${report}' > "$VERDICT_REPORT_FILE"; setsid sleep 300 &`;
  const { verdict } = await world.run({ 'worker-command': agent, scope: '*.js' });
  expect(verdict).toMatchObject({ outcome: 'passed', claims: { status: 'done', items: [{ finding: 'confirmed' }] } });
  expect(fs.readFileSync(`${world.dir}/brief`, 'utf8')).toMatch(
    /Make sum add.*node --test.*: adds.*\*\.js.*Do not commit/s,
  );
  expect(processesOf(world)).toEqual([]);
});

test('the demo needs no key and ends stranded-passing', async () => {
  const world = await makeWorld(GREEN);
  delete world.env.OPENAI_API_KEY;
  const { code, stdout, stderr } = await world.cli(['demo', '--json']).done;
  expect([code, JSON.parse(stdout).outcome]).toEqual([0, 'stranded-passing']);
  expect(stderr).toContain('scripted model');
});
