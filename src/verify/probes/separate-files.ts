// Runners that give each file of tests a process or a context of its own, so that one cannot affect another.
import type { CheckRun } from '../../verdict/reading.ts';

export const keepsFilesApart = ({ reading }: CheckRun): boolean =>
  reading?.tools.some(({ name }) => /^(?:node:test|vitest|jest)$/.test(name)) ?? false;

export const isScriptOfTests = (path: string): boolean => /\.(?:test|spec)\.[cm]?[jt]sx?$/.test(path);
