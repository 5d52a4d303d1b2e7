// The examiner writes tests from the task and the base. It never sees the patch.
import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { RunContext } from '../commands/context.ts';
import { isInside } from '../system/files.ts';
import { orElse } from '../system/or-else.ts';
import { type Exam, MOST_REQUIREMENTS, parseExam } from '../verdict/opinion.ts';
import { isTestFile, isTestSupport } from '../verdict/test-files.ts';
import { shownPath } from '../workspace/changes.ts';
import type { Tree } from '../workspace/tree.ts';
import { bullets, paragraphs } from './brief.ts';
import { askRole, type RoleRequest, reportTerm, taskSections, threadTerm } from './roles.ts';
import { describeProject, type Project, sandboxTerms } from './sandbox-terms.ts';

const MOST_FILES = 50;
const MOST_BYTES = 2 ** 20;

function writeExamBrief({ settings }: RunContext, { task, background }: RoleRequest, project: Project): string {
  const where = settings.workingDirectory === '.' ? "the repository's root" : settings.workingDirectory;
  const steps = [
    'Read the task and the code that it is about. List each thing that the task asks for as a requirement of its own, in one short sentence. Every item of a checklist, every example in a bug report and every request of a review is one.',
    'Add the neighbouring cases that whoever wrote the task would surely expect too, and that a hasty fix would miss: the same fault on a sibling code path, another input of the same kind, an edge of the range. Mark these as not stated.',
    'Write a test for each requirement, in a new test file of its own with "exam" in its name, in the way that this project writes tests. Change no existing file, and do not do the task: only new test files are kept.',
    'Go through interfaces that the task names or that exist already. Every correct solution must pass, so assert nothing that the task leaves open, such as the wording of a message, the name of a new helper, an order or a format. Where no such test is possible, give null as the command.',
    'Run each command. It must fail now, on an assertion about the missing behaviour and not on a mistake in the test. A test that passes now is discarded.',
  ];
  const terms = [
    `A command is one line of bash, run from ${where}, that runs only its own test, and exits 0 when the requirement is met.`,
    settings.verify.length > 0 && `The project's own checks are: ${settings.verify.join('; ')}`,
    ...sandboxTerms(settings, project),
    threadTerm(background),
    `Give at most ${MOST_REQUIREMENTS} requirements; a handful is usual. Nobody can answer questions.`,
    `${reportTerm(settings)} {"requirements": [{"text": "...", "stated": true, "command": "..."}]}`,
  ];
  return paragraphs(
    '# Examine\n\nSomebody else is doing the task below, and you will never see their work. Write the tests that will tell whether they did all of it. Your tree holds the code as it is before their change.',
    taskSections(task, background),
    `## What to do\n\n${steps.map((step, index) => `${index + 1}. ${step}`).join('\n')}`,
    `## Terms\n\n${bullets(terms)}\n`,
  );
}

/** Its tests, and new files that are named as the exam's or by a command. Any code that it wrote for the task is left behind. */
async function testFilesIn(tree: Tree, commands: string): Promise<Exam['files']> {
  const [pending, added] = await Promise.all([tree.pending(), tree.list('--others', '--exclude-standard')]);
  const isOfExam = (file: string) =>
    /exam(?!ple)/i.test(file) || commands.split(/\s+/).some((word) => `/${file}`.endsWith(`/${path.normalize(word)}`));
  const files: Exam['files'] = [];
  let bytes = 0;
  for (const raw of pending) {
    const [file, onDisk] = [shownPath(raw), path.join(tree.dir, shownPath(raw))];
    if (!isTestFile(file) && !isTestSupport(file) && !(added.includes(raw) && isOfExam(file))) continue;
    const stats = lstatSync(onDisk, { throwIfNoEntry: false });
    if (!stats?.isFile() || !isInside(tree.dir, realpathSync(onDisk))) continue;
    if (files.length === MOST_FILES || bytes + stats.size > MOST_BYTES) continue;
    const text = orElse(() => new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(onDisk)), null);
    if (text === null) continue;
    bytes += stats.size;
    files.push({ path: file, text, executable: (stats.mode & 0o100) !== 0 });
  }
  return files;
}

/** `context` must have a store of its own, since the run's comes to hold the patch. */
export async function examine(context: RunContext, request: RoleRequest): Promise<Exam> {
  const own: RunContext = { ...context, role: 'examiner' };
  return askRole<Pick<Exam, 'requirements' | 'files'>>(own, {
    ...request,
    brief: writeExamBrief(context, request, await describeProject(context)),
    empty: { requirements: [], files: [] },
    async read(text, tree) {
      const requirements = parseExam(text);
      const commands = requirements?.map(({ command }) => command).join('\n') ?? '';
      return requirements && { requirements, files: await testFilesIn(tree, commands) };
    },
  });
}
