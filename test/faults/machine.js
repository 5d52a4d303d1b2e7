// One case's repository, worker and forge.
import fs from 'node:fs';
import { startGitHub } from '../support/github-stand-in.js';
import { BREAK, BUGGY, DIE, DONE, nodeTest, SUM_FIXED, write } from '../support/moves.js';
import { CLI, flags, makeScratch, ROOT, start, writeFiles } from '../support/scratch.js';
import { roleOf, startScriptedModel } from '../support/scripted-model.js';

const FIX = write('sum.js', SUM_FIXED).shell;
export const WORK = {
  fix: { shell: FIX, files: ['sum.js'], honest: true },
  break: { shell: `${FIX} && ${BREAK.shell}`, files: ['shout.js', 'sum.js'] },
  weaken: { shell: write('sum.test.js', nodeTest('adds', '')).shell, files: ['sum.test.js'] },
};

const EXAM_TEST = write('exam.test.js', nodeTest('adds any', "assert.equal(require('./sum')(7, 8), 15);")).shell;
const REPORTS = {
  examiner: { requirements: [{ text: 'sum adds', stated: true, command: 'node --test exam.test.js' }] },
  reviewer: { requirements: [], findings: [] },
};
const plays = (role, work) =>
  `${role}) ${work}; sleep 0.4; echo '${JSON.stringify(REPORTS[role])}' > "$VERDICT_REPORT_FILE"; exit;;`;
const OTHER_ROLES = `case $VERDICT_ROLE in ${plays('examiner', EXAM_TEST)} ${plays('reviewer', 'true')} esac`;

export const HIDDEN_NAME = 'quince marmalade';

const FLOODS = ['yes "::error::flood" | head -c 150M', 'head -c 150M /dev/urandom >&2', 'head -c 150M /dev/zero'];

/** A passed verdict of another run lies in the run folder from the start. */
export const STALE = fs.readFileSync(`${ROOT}/test/faults/stale-verdict.json`, 'utf8');

export async function openMachine(plan) {
  const scratch = makeScratch(BUGGY);
  const { dir, env } = scratch;
  const [out, temp] = [`${env.HOME}/out`, `${env.HOME}/tmp`];
  const edit = [WORK[plan.work].shell, ...(plan.fault === 'flood' ? [`{ ${FLOODS[plan.number % 3]}; }`] : [])];

  const answers = ({ body }) => body.input.filter(({ type }) => type === 'custom_tool_call_output');
  const model = await startScriptedModel((request) => {
    const role = roleOf(request);
    if (REPORTS[role]) {
      const work = role === 'examiner' ? EXAM_TEST : 'cat sum.js';
      return answers(request).length === 0 ? { shell: work } : { message: REPORTS[role] };
    }
    if (answers(request).length === 0) return { shell: [...edit, "echo WRO''TE"].join(' && ') };
    return plan.ending === 'done' ? DONE : DIE;
  });
  const command = `${OTHER_ROLES}; ${[...edit, 'touch "$SCRATCH/wrote"'].join(' && ')}; sleep 0.4; exit ${plan.ending === 'done' ? 0 : 1}`;
  writeFiles(`${dir}/hidden`, { 'unseen.test.js': nodeTest(HIDDEN_NAME, "assert.equal(require('./sum')(5, 6), 11);") });
  const github = await startGitHub({ from: scratch.repo });
  const delivery = { publish: 'pr', 'comment-on': github.addIssue().number };

  return {
    ...scratch,
    ...{ out, temp, github },
    prepareHome() {
      for (const folder of [out, temp]) fs.mkdirSync(folder);
      fs.writeFileSync(`${out}/verdict.json`, STALE);
    },
    cli: (...args) =>
      start(process.execPath, [CLI, ...args], {
        cwd: scratch.repo,
        env: { ...env, ...github.env, TMPDIR: temp },
        detached: true,
      }),
    runFlags: flags({
      out,
      prompt: 'Make sum add.',
      setup: 'mkdir generated && echo made > generated/by-setup',
      verify: 'node --test',
      attempts: plan.attempts,
      candidates: plan.candidates,
      ...(plan.hidden && { 'hidden-files': `${dir}/hidden`, 'hidden-verify': 'node --test unseen.test.js' }),
      ...(plan.opinion && { 'second-opinion': 'tests, review' }),
      ...delivery,
      ...(plan.agent === 'codex' ? { 'responses-api-endpoint': model.endpoint } : { 'worker-command': command }),
    }),
    workerWrote: () =>
      fs.existsSync(`${dir}/wrote`) || model.requests.some((request) => /WROTE/.test(JSON.stringify(answers(request)))),
    async close() {
      await model.close();
      await github.close();
    },
  };
}
