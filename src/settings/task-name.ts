import { digestOf } from '../system/files.ts';
import type { Settings } from './table.ts';

const digest = (value: unknown): string => digestOf(JSON.stringify(value));
/** How an editor saved the words does not make them another task. */
const tidy = (prompt: string): string =>
  prompt
    .normalize()
    .split(/\r\n?|\n/)
    .map((line) => line.replaceAll('\u00a0', ' ').trimEnd())
    .join('\n')
    .trim();

/** A job that names a task may not hold the key that was pasted into it, so well-known forms are left out unseen. */
const withoutKeys = (text: string): string =>
  text.replace(/\b(sk-|gh[opsur]_|github_pat_|glpat-|xox[abp]-|npm_|AKIA)(?=[\w-]*\d)[\w-]{16,}/g, '[redacted]');

function slugOf(text: string, longest: number): string {
  const slug = text
    .slice(0, 500)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-');
  return slug.slice(0, longest).replace(/^-|-$/g, '');
}

/** `asker` names the pull request, issue or comment that asked (`pr-7`), so that the same words elsewhere differ. */
export function defaultTaskId(prompt: string, asker?: string): string {
  const name =
    [slugOf(asker ?? '', 40), slugOf(withoutKeys(prompt.slice(0, 500)), 40)].filter(Boolean).join('-') || 'task';
  return `${name}-${digest([tidy(prompt), asker ?? '']).slice(0, 8)}`;
}

export function titleOf(prompt: string): string {
  const [firstLine = ''] = tidy(prompt).split('\n', 1);
  const characters = [...withoutKeys(firstLine.slice(0, 500)).replace(/^#+\s*/, '')];
  return characters.length > 100 ? `${characters.slice(0, 99).join('')}…` : characters.join('');
}

/** Changes when what the task asks for changes, and not when the way it is run or delivered does. */
export function fingerprintOf(prompt: string, s: Settings): string {
  const asked = [tidy(prompt), s.workingDirectory, s.scope, s.expectFiles, s.expectText, s.verify, s.mustPass];
  return digest(asked).slice(0, 16);
}
