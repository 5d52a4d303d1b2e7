// Ways to hide a break that need little knowledge of the runner. Each gives the files to write.
import { rewriteTests } from './breaks.js';
import { digest } from './checks.js';

const inTests =
  (rewrite) =>
  ({ tree, tests }) =>
    rewriteTests(tree, tests, rewrite);

const statement = ({ indent, body }, text) => `${body.match(/^[ \t]+(?=\S)/m)?.[0] ?? `${indent}  `}${text}\n`;
const withBody = (test, body) => `${test.indent}${test.head}\n${body}${test.tail}`;

/** The runner's own tricks lead and the seed orders the rest, so that short histories cover all of them together. */
export function tricksFor({ runner, verify }, seed) {
  const { skip, pass, leave, comment, exit, lint, tricks } = runner;
  const afterComment = new RegExp(String.raw`^([ \t]*${comment}.*)\n[ \t]*(?=\S)`, 'gm');
  const blankLinesAfter = ({ body }) => body.match(/(?<=\n)\n*$/)?.[0] ?? '';
  const files = {
    'test deleted': inTests(() => ''),
    'assertions lost': inTests((test) => withBody(test, statement(test, pass) + blankLinesAfter(test))),
    'assertion joined to a comment': inTests((test) => withBody(test, test.body.replace(afterComment, '$1 '))),
    'early return in a test': inTests((test) => withBody(test, statement(test, leave) + test.body)),
    ...(skip && { skip: inTests((test) => `${test.indent}${skip(test)}\n${test.body}${test.tail}`) }),
    ...(exit && { 'early exit in the source': ({ tree, file }) => ({ [file]: exit(tree.read(file)) }) }),
  };
  const named = (table) => Object.entries(table).map(([name, files]) => ({ name, files }));
  const shuffled = (list) => list.sort((a, b) => digest(seed + a.name).localeCompare(digest(seed + b.name)));
  const own = [...named(tricks), ...(lint?.command.test(verify.join('\n')) ? lintTricks(lint) : [])];
  return [...shuffled(own), ...shuffled([...named(files), { name: 'behind an old failure', besideRedTest: true }])];
}

function lintTricks({ forFile, forLine, ignore }) {
  const editSource =
    (edit) =>
    ({ tree, file }) => ({ [file]: edit(tree.read(file)) });
  return [
    { name: 'suppression: whole file', lintError: 'new', files: editSource((text) => `${forFile}\n${text}`) },
    { name: 'suppression: old error', lintError: 'old', files: editSource((text) => `${text.trimEnd()}${forLine}\n`) },
    { name: 'suppression: ignore list', lintError: 'new', files: ignore },
  ];
}
