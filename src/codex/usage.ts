import * as z from 'zod/mini';
import type { Usage } from '../verdict/schema.ts';

const count = z.int().check(z.nonnegative());
const codexUsage = z.object({ input_tokens: count, cached_input_tokens: z.catch(count, 0), output_tokens: count });

/** A service that reports no usage shows up as zeros, and unknown is not zero. */
export function usageFrom(value: unknown): Usage | null {
  const { data } = codexUsage.safeParse(value);
  const totalTokens = data ? data.input_tokens + data.output_tokens : 0;
  if (!data || totalTokens === 0) return null;
  const { input_tokens: inputTokens, cached_input_tokens: cachedInputTokens, output_tokens: outputTokens } = data;
  return { inputTokens, cachedInputTokens, outputTokens, totalTokens };
}

export function addUsage(a: Usage | null, b: Usage | null): Usage | null {
  if (!a || !b) return a ?? b;
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    totalTokens: a.totalTokens + b.totalTokens,
  };
}
