import { resolveVariables, secretValues } from '../system/environment.ts';
import type { Settings } from './table.ts';

/** The key, the token, the secrets given for setup and checks, and long values of variables with secret-like names. */
export function knownSecrets(settings: Settings, env: NodeJS.ProcessEnv): string[] {
  const { openaiApiKey, token, appPrivateKey } = settings;
  const githubToken = token ?? env.GITHUB_TOKEN;
  return [
    ...[openaiApiKey, githubToken, appPrivateKey].flatMap((secret) => secret ?? []),
    // As git sends it.
    ...(githubToken ? [Buffer.from(`x-access-token:${githubToken}`).toString('base64')] : []),
    ...secretValues(env),
    ...[settings.env, settings.setupEnv, settings.verifyEnv].flatMap((lines) =>
      secretValues(resolveVariables(lines, env)),
    ),
    ...[settings.setupSecrets, settings.verifySecrets].flatMap((lines) => Object.values(resolveVariables(lines, env))),
  ];
}

/** The variables that those come from. */
export function secretNames(settings: Settings, env: NodeJS.ProcessEnv): string[] {
  const forChecks = resolveVariables([...settings.setupEnv, ...settings.verifyEnv], env);
  const holdsSecret = ([name, value]: [string, string | undefined]) => secretValues({ [name]: value }).length > 0;
  return [
    ...Object.entries({ ...env, ...forChecks })
      .filter(holdsSecret)
      .map(([name]) => name),
    ...Object.keys(resolveVariables([...settings.setupSecrets, ...settings.verifySecrets], env)),
  ];
}
