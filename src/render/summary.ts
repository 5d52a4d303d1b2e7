import type { Verdict } from '../verdict/schema.ts';

export function renderSummary(verdict: Verdict): string {
  return `${verdict.summary}\n`;
}
