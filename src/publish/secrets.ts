import type { Settings } from '../settings/table.ts';
import { resolveVariables, secretValues } from '../system/environment.ts';
import { needlesOf, type Redactor } from '../system/redactor.ts';
import type { Verdict } from '../verdict/schema.ts';
import { DIFF } from '../workspace/changes.ts';
import type { Work } from './job.ts';

export interface Secrets {
  /** The key and the tokens. */
  certain: string[];
  /** Withheld values, which are no secret if the base holds them already. */
  withheld: string[];
}

export function knownSecrets(settings: Settings, env: NodeJS.ProcessEnv): Secrets {
  const { token, openaiApiKey, appPrivateKey, setupSecrets, verifySecrets } = settings;
  const named = Object.values(resolveVariables([...setupSecrets, ...verifySecrets], env));
  return {
    certain: [token, openaiApiKey, appPrivateKey, env.GITHUB_TOKEN, env.OPENAI_API_KEY].filter(
      (value) => value !== undefined,
    ),
    withheld: [...named, ...secretValues(env)],
  };
}

function inAddedLine(diff: Buffer, needle: string): boolean {
  for (let at = diff.indexOf(needle); at >= 0; at = diff.indexOf(needle, at + 1)) {
    const line = diff.lastIndexOf('\n', at) + 1;
    // A file's header counts too, since the name of a new file is published like its content.
    if (/^(\+|diff --git )/.test(diff.toString('latin1', line, line + 11))) return true;
  }
  return false;
}

/** Looks at the trees, since diff.patch holds a binary file in a form where no search would find anything. */
export async function addsSecret({ store, base, tree }: Work, { certain, withheld }: Secrets): Promise<boolean> {
  const { stdout: diff } = await store.git([...DIFF, '-p', '--text', '-M', '-U0', base, tree]);
  const added = (secrets: string[]) => secrets.flatMap(needlesOf).filter((needle) => inAddedLine(diff, needle));
  if (added(certain).length) return true;
  for (const needle of added(withheld)) {
    const search = await store.git(['grep', '-q', '-F', '-f', '-', base], { input: `${needle}\n`, allowExit: [1] });
    if (search.exitCode !== 0) return true;
  }
  return false;
}

/** Ids and hashes stay whole, even where a withheld variable happens to hold one. */
export function redactVerdict(verdict: Verdict, redactor: Redactor): Verdict {
  const { outcome, base, patch, run } = verdict;
  return {
    ...redactor.data(verdict),
    outcome,
    base,
    patch: patch && { ...patch, files: redactor.data(patch.files) },
    run: { ...run, title: run.title && redactor.text(run.title) },
  };
}
