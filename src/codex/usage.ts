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
