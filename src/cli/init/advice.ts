// What init tells the user about the CI jobs that it reproduced.

import { isMapping } from '../../system/collections.ts';
import { listed } from '../../verdict/reasons.ts';
import { type Choice, hasChecks, hasTests, type ReadJob } from './ci/choose.ts';
import { isKnown, type Line, ONLY_FOR_CI, variablesOf } from './ci/lines.ts';
import { isCarried, type Kind, kindOfName, quoted } from './commands.ts';

const WHY_NOT: Partial<Record<Kind, string>> = {
  ships: 'it deploys or publishes',
  outside: 'it changes the machine outside the tree',
  watch: 'it never ends',
  fix: 'it rewrites the source',
  unknown: 'add it yourself if the checks need it',
};

export const listing = (heading: string, items: string[]): string[] =>
  items.length > 0 ? [heading, ...[...new Set(items)].map((item) => `  ${item}`)] : [];

const shown = ({ text }: Line): string => text.trim().replace(/\n.*/s, ' ...');
const leftOut = (line: Line): string => `${shown(line)} (${WHY_NOT[line.kind] ?? WHY_NOT.unknown})`;

function leftOutOf({ lines, after, inContainer }: ReadJob): string[] {
  const variables = lines.flatMap(({ kind, env }) => (isCarried(kind) ? Object.entries(env) : []));
  const unknown = variables.filter(([name, value]) => !isKnown(value) && !ONLY_FOR_CI.test(name));
  return [
    ...(inContainer ? ["the job's container (install that image's tools in the setup action)"] : []),
    ...unknown.map(
      ([name, value]) => `${name}: ${value.split('\n')[0]} (give it in env or verify-secrets if the checks need it)`,
    ),
    ...lines.filter(({ kind }) => kind in WHY_NOT).map(leftOut),
    // No check needs what follows the last one, but a command there may be a check itself. An action has no leaves.
    ...after
      .filter(
        ({ kind, leaves }) => (kind in WHY_NOT || kind === 'prepare') && (leaves.length > 0 || kind !== 'unknown'),
      )
      .map(leftOut),
  ];
}

function startCommand(service: unknown): string {
  const { image, env, ports } = isMapping(service) ? service : { image: service, env: {}, ports: [] };
  const variables = Object.entries(isMapping(env) ? env : {}).flatMap(([name, value]) => ['-e', `${name}=${value}`]);
  // A port is `5432`, `5432:5432` or `0.0.0.0:5432:5432`.
  const onLoopback = (port: unknown) => ['127.0.0.1', ...['', ...String(port).split(':')].slice(-2)].join(':');
  const published = (Array.isArray(ports) ? ports : []).flatMap((port) => ['-p', onLoopback(port)]);
  return ['docker', 'run', '-d', ...variables, ...published, String(image)].map(quoted).join(' ');
}

/** A line that the user is to run, with the variables of CI's that it names. */
function withVariables(line: Line): string {
  const named = variablesOf(line.env).filter(([name]) => new RegExp(`\\$\\{?${name}\\b`).test(line.text));
  return [...named.map(([name, value]) => `${name}=${quoted(value)}`), shown(line)].join('; ');
}

/** What CI's runner gets before the checks, and a laptop does not. */
function onlyOnRunner({ services, lines }: ReadJob): string[] {
  return [
    ...Object.values(services).map(startCommand),
    ...lines.filter(({ kind }) => kind === 'provision').map(withVariables),
  ];
}

/** The jobs that seem to test, though nothing in them could be taken for a check. */
function missedTests(jobs: ReadJob[]): string[] {
  return jobs.flatMap((job) => {
    const unknown = [...job.lines, ...job.after].filter(({ kind }) => kind === 'unknown').map(shown);
    const seemsToTest = [job.id, job.file].some((name) => ['test', 'build'].includes(kindOfName(name) ?? ''));
    const isMissed = !hasChecks(job) && seemsToTest && unknown.length > 0;
    return isMissed ? `the job ${job.id} of ${job.file} (no check is recognised in ${listed(unknown, 3)})` : [];
  });
}

export function describeChoice({ chosen, others }: Choice, unreadable: string[]): string[] {
  const namesOf = (jobs: ReadJob[]) => listed([...new Set(jobs.map(({ name }) => name))], 10);
  const withChecks = others.filter(hasChecks);
  const hasServices = chosen.some(({ services }) => Object.keys(services).length > 0);
  return [
    ...(chosen[0] ? [`CI jobs reproduced: ${namesOf(chosen)}.`] : []),
    ...(withChecks.length > 0 ? [`Other jobs that --job can take: ${namesOf(withChecks)}.`] : []),
    ...listing(
      'Only the workflows do this. Before a run on this machine, see to it yourself:',
      chosen.flatMap(onlyOnRunner),
    ),
    ...(hasServices ? ['The checks reach the services. For the worker to reach them too, set network: full.'] : []),
    ...listing('Not carried over from your CI:', [
      ...unreadable.map((file) => `${file} (it cannot be read as a workflow)`),
      ...chosen.flatMap(leftOutOf),
      ...(chosen.some(hasTests) ? [] : missedTests(others)),
    ]),
    ...(chosen[0]?.event === 'push'
      ? [
          `${chosen[0].file} runs only on push, and a push by a workflow's own token starts nothing. Add pull_request to its triggers.`,
        ]
      : []),
  ];
}
