import { isLiteral, matchGlobs, matchScope, mayOverlap } from './globs.ts';
import type { Settings } from './table.ts';

/** What the settings are for: `work` needs a task and a worker, `judge` only checks, `deliver` neither. */
export type Purpose = 'work' | 'judge' | 'deliver';

export const LONGEST_PROMPT = 500_000;

const HOST = /^((\*\*?\.)?[\w-]+(\.[\w-]+)*(:\d+)?|[\da-f]*:[\da-f]*:[\da-f:]*)$/i;

type Rule = [applies: unknown, problem: string];

function taskRules(s: Settings): Rule[] {
  return [
    [!s.prompt && !s.promptFile, 'There is no task. Set prompt or prompt-file.'],
    [s.prompt && s.promptFile, 'prompt and prompt-file are both set. Remove one.'],
    [
      (s.prompt?.length ?? 0) > LONGEST_PROMPT,
      `prompt is over the limit of ${LONGEST_PROMPT} characters. Commit the material as a file and name it in the prompt.`,
    ],
  ];
}

function codexRules(s: Settings, given: Set<string>): Rule[] {
  const readOnly = s.sandbox === 'read-only';
  const toWrite = 'Use sandbox: workspace-write (and no other sandbox in codex-args)';
  const ephemeral = s.codexArgs.includes('--ephemeral');
  const ownProvider = s.codexArgs.some((word) => /^(--oss$|model_provider\s*=)/.test(word));
  return [
    [readOnly && s.expectFiles.length, `A read-only worker cannot write expect-files. ${toWrite}, or remove them.`],
    [readOnly && s.writablePaths.length, `A read-only worker has no writable-paths. ${toWrite}, or remove them.`],
    [readOnly && s.network === 'full', `A read-only worker has no network. ${toWrite}, or remove network.`],
    [
      s.sandbox === 'danger-full-access' && given.has('network') && s.network !== 'full',
      `network: ${s.network} needs a sandbox. ${toWrite}, or remove network.`,
    ],
    [
      /[^!-~]/.test(s.openaiApiKey ?? ''),
      'openai-api-key holds a space, a line break or another character that no key has. Copy it again.',
    ],
    [s.network === 'none' && s.allowDomains.length, 'allow-domains needs network: local. Set that, or remove it.'],
    ...s.allowDomains.map(
      (host): Rule => [
        !HOST.test(host),
        `allow-domains "${host}" is not a host. Write a name or an address, such as registry.npmjs.org or *.example.com; for every host, set network: full.`,
      ],
    ),
    [
      s.maxTokens && s.codexArgs.some((word) => /^agents\.enabled\s*=\s*true$/.test(word)),
      "max-tokens cannot count sub-agents' tokens. Remove agents.enabled from codex-args, or remove max-tokens.",
    ],
    [
      ephemeral && s.attempts > 1,
      'An --ephemeral thread cannot be resumed. Remove it from codex-args, or set attempts: 1.',
    ],
    [
      ephemeral && s.maxTokens,
      'An --ephemeral thread records no usage. Remove it from codex-args, or remove max-tokens.',
    ],
    [
      ownProvider && s.responsesApiEndpoint,
      'codex-args and responses-api-endpoint both choose the model provider. Remove one.',
    ],
  ];
}

function checkRules(s: Settings): Rule[] {
  const inScope = matchScope(s.scope);
  const excluded = matchGlobs(s.excludePaths);
  const outOfScope = (glob: string) =>
    isLiteral(glob) && /\.\w+$/.test(glob)
      ? !inScope(glob.replace(/^\.\//, ''))
      : s.scope.length > 0 && !s.scope.some((allowed) => allowed.startsWith('!') || mayOverlap(allowed, glob));
  return [
    [s.expectText && !s.expectFiles.length, 'expect-text has no file to look in. Set expect-files, or remove it.'],
    [
      s.knownFailures.length && s.baseline === 'never',
      'known-failures excuses only what is red on the base. Set baseline to before or on-failure, or remove it.',
    ],
    [s.mustPass.length && !s.verify.length, 'must-pass needs checks. Set verify, or remove it.'],
    [s.testReport.length && !s.verify.length, 'test-report needs checks. Set verify, or remove it.'],
    ...s.expectFiles.flatMap((glob): Rule[] => [
      [outOfScope(glob), `expect-files "${glob}" lies outside scope. Add it to scope.`],
      [excluded(glob), `expect-files "${glob}" is left out by exclude-paths. Add "!${glob}" to exclude-paths.`],
    ]),
  ];
}

/** Combinations that cannot work. `given` names the settings that are not defaults. */
export function conflictsOf(settings: Settings, purpose: Purpose, given: Set<string>): string[] {
  const rules: Rule[] = [
    ...(purpose === 'work' ? taskRules(settings) : []),
    ...(purpose === 'work' && !settings.workerCommand ? codexRules(settings, given) : []),
    ...(purpose === 'deliver' ? [] : checkRules(settings)),
    [!settings.appId !== !settings.appPrivateKey, 'app-id and app-private-key go together. Set both, or neither.'],
  ];
  return rules.flatMap(([applies, problem]) => (applies ? [problem] : []));
}
