#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { inert } from '../render/terminal.ts';
import { messageOf } from '../system/errors.ts';
import { EXIT_CODES } from '../verdict/outcomes.ts';
import { Refusal } from '../verdict/reasons.ts';
import { say } from './console.ts';
import {
  addPlaceFlags,
  addSettingFlags,
  CHECK_GROUPS,
  completeSwitches,
  danglingFlag,
  REPO_FLAG,
  TASK_GROUPS,
} from './flags.ts';

const BASICS = ['base', 'install', 'verify', 'publish'];
const OF_A_TASK = [...BASICS, 'prompt', 'scope', 'allow-test-edits'];

/** The settings that each command's `--help` explains. */
const USUAL = {
  all: [...OF_A_TASK, 'prompt-file', 'continue-from', 'model', 'attempts', 'timeout'],
  judge: [...OF_A_TASK, 'known-failures', 'second-opinion'],
  batch: [...BASICS, 'model', 'comment-on', 'only', 'max-parallel', 'max-total-tokens', 'max-open-prs'],
  publish: ['publish', 'publish-on', 'branch', 'title', 'labels', 'reviewers', 'draft', 'comment-on'],
  doctor: ['install', 'verify', 'publish', 'tasks-file'],
};

const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  codex-verdict ${line}`).join('\n')}`;

async function exitWith(code: number | Promise<number>): Promise<void> {
  process.exitCode = await code;
}

/** Each command imports its own code when it runs, so that none pays for the others. */
function buildProgram(dangling: string | undefined): Command {
  const exitCodes = Object.entries(EXIT_CODES).map(([outcome, code]) => `  ${String(code).padStart(2)}  ${outcome}`);
  const program = new Command('codex-verdict')
    .description('Runs a Codex worker in a worktree, checks its patch in a clean clone, and always gives a verdict.')
    .version(version)
    .exitOverride()
    .showHelpAfterError('See codex-verdict --help.')
    .addHelpText(
      'after',
      `${examples('demo', 'run --prompt "Fix the login test" --install "npm ci" --verify "npm test"', 'judge --verify "npm test"')}\n\nExit codes:\n${exitCodes.join('\n')}`,
    );

  const task = (name: string, stage: 'all' | 'judge') =>
    addSettingFlags(addPlaceFlags(program.command(name)), stage === 'all' ? TASK_GROUPS : CHECK_GROUPS, USUAL[stage])
      // Even a mistyped flag ends in a verdict.
      .allowUnknownOption()
      .allowExcessArguments()
      .action(async (options, { args }) =>
        exitWith((await import('./run.ts')).runCommand(stage, options, args, dangling)),
      );
  task('run', 'all')
    .description('Run one task: worker, capture, checks, verdict.')
    .addHelpText(
      'after',
      examples(
        'run --prompt "Fix the login test" --install "npm ci" --verify "npm test" --verify "npm run lint"',
        'run --prompt-file task.md --verify "pytest" --scope src --scope tests --attempts 3 --publish pr',
        'run --prompt "Plan the migration" --expect-files "docs/plans/*.md"',
      ),
    );
  task('judge', 'judge')
    .option(
      '--from <run>',
      "Judge a stored patch again instead: a run's, a task's, or each of a batch's. It keeps its settings, under any flags.",
    )
    .description('Judge what a checkout holds beyond --base, with no worker. The checkout is left untouched.')
    .addHelpText(
      'after',
      examples(
        'judge --verify "npm test"',
        'judge --repo ../worktree --base main --verify "go test ./..."',
        'judge --from ./out --allow-test-edits test/old.test.js',
      ),
    );

  const batchFolder =
    "The batch's folder. Give an earlier batch's to continue it. By default a new one in the state folder.";
  addSettingFlags(addPlaceFlags(program.command('batch'), batchFolder), [...TASK_GROUPS, 'batch'], USUAL.batch)
    .description('Run every task of a task file from one commit, and write one page about them.')
    .argument('[file]', 'The task file.')
    .addHelpText(
      'after',
      examples(
        'batch tasks.yml --out ../night --max-parallel 2',
        'batch tasks.yml --only api,web',
        'batch tasks.yml --publish pr --max-open-prs 5 --comment-on 12',
      ),
    )
    .action(async (file, options) => exitWith((await import('./batch.ts')).batchCommand(file, options)));

  addSettingFlags(program.command('publish'), ['task', 'delivery'], USUAL.publish)
    .description('Deliver a run folder again. A run made on this machine keeps its delivery settings, under any flags.')
    .argument('<dir>', 'The run folder.')
    .option('--repo <dir>', 'A checkout that holds the base. Without one, the base is fetched.')
    .option('--json', 'Print the verdict as JSON on stdout.')
    .addHelpText('after', examples('publish ./out --labels codex', 'publish ./out --publish comment --comment-on 12'))
    .action(async (dir, options) => exitWith((await import('./publish.ts')).publishCommand(dir, options)));

  const ofRun = (name: string) =>
    program
      .command(name)
      .argument('[run]', "A run's folder or id, a task's id, or a batch's folder. By default the latest run.")
      .option(...REPO_FLAG);
  ofRun('show')
    .description("Show a run's verdict, its evidence and the changed files, or a batch's tasks.")
    .option('--json', 'Print the verdict as JSON.')
    .action(async (run, options) => exitWith((await import('./show.ts')).showCommand(run, options)));
  ofRun('apply')
    .description(
      "Apply a run's patch, or a batch's safe patches, to the checkout. Your own files are never overwritten.",
    )
    .option('--commit', "Commit each patch, with the worker's title and description.")
    .option('--candidate <n>', "Another worker's patch, where the run had several.")
    .addHelpText('after', examples('apply', 'apply fix-login --commit', 'apply ../night --commit'))
    .action(async (run, options) => exitWith((await import('./apply.ts')).applyCommand(run, options)));
  program
    .command('list')
    .description("Show this machine's runs as running, finished or abandoned.")
    .option('--json', 'Print the runs as JSON.')
    .action(async (options) => exitWith((await import('./runs.ts')).listCommand(options)));
  program
    .command('recover')
    .description('Stop what abandoned runs left running, save their work and finish their verdicts.')
    .argument('[run...]', 'Ids from "list". By default, every abandoned run.')
    .option('--json', 'Print the verdicts as JSON on stdout.')
    .action(async (ids, options) => exitWith((await import('./runs.ts')).recoverCommand(ids, options)));
  program
    .command('clean')
    .description(
      'Remove old finished runs and batches from the state folder. Live and abandoned runs are never touched.',
    )
    .option('--older-than <time>', 'The retention period.', '14d')
    .option('--dry-run', 'Only say what would go.')
    .option('--json', 'Print what was removed as JSON on stdout.')
    .addHelpText('after', examples('clean --older-than 3d', 'clean --older-than 0 --dry-run'))
    .action(async (options) => exitWith((await import('./runs.ts')).cleanCommand(options)));

  program
    .command('init')
    .description("Write the config file, the workflows and the setup action, from this repository's CI.")
    .option(
      '--from <owner/repo@ref>',
      'Where codex-verdict is hosted. By default the repository is codex-verdict and the ref v1.',
    )
    .option(...REPO_FLAG)
    .option('--working-directory <dir>', "The project's folder, from the repository's root.")
    .option(
      '--job <name...>',
      'The CI jobs to reproduce, as JOB or FILE:JOB. By default the one that tests, with those that lint.',
    )
    .option('--force', 'Replace those files where they exist.')
    .option('--print', 'Print the workflow on stdout, and write nothing.')
    .addHelpText('after', examples('init --from OWNER/codex-verdict@v1', 'init --working-directory backend --print'))
    .action(async (options) => exitWith((await import('./init.ts')).initCommand(options)));
  addSettingFlags(program.command('doctor'), ['batch'], USUAL.doctor)
    .description('Check git, Codex, its sandbox, the sign-in and any settings of "run" or a task file. Asks no model.')
    .option(...REPO_FLAG)
    .option('--run-checks', "Run the checks on the base, as a run does and in the worker's sandbox.")
    .option('--json', 'Print the checks as JSON on stdout.')
    .addHelpText(
      'after',
      examples('doctor', 'doctor --verify "npm test" --publish pr', 'doctor --tasks-file tasks.yml'),
    )
    .action(async (options) => exitWith((await import('./doctor.ts')).doctorCommand(options)));

  program
    .command('demo')
    .description(
      'See two cases on a throwaway repository: a worker that dies with its work done, and half-done work that an examiner finds. Real Codex, scripted model, no key.',
    )
    .option('--out <dir>', "The first case's run folder.")
    .option('--json', "Print the first case's verdict as JSON on stdout.")
    .action(async (options) => exitWith((await import('./demo.ts')).demoCommand(options)));
  return program;
}

// A reader that has gone away, as after `| head`, must not end the run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  const argv = completeSwitches(process.argv);
  const dangling = danglingFlag(argv);
  await buildProgram(dangling).parseAsync(dangling ? argv.slice(0, -1) : argv);
} catch (error) {
  const messages = error instanceof Refusal ? error.reasons.map(({ message }) => message) : [messageOf(error)];
  if (!(error instanceof CommanderError)) for (const message of messages) say(`error: ${inert(message)}`);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_CODES.error;
}
