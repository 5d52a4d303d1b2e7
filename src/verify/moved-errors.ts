import { split } from '../verdict/evidence/identity.ts';
import { casesOf, isTest } from '../verdict/evidence/runs.ts';
import type { MovedError } from '../verdict/measurements.ts';
import type { CheckRun, TestCase } from '../verdict/reading.ts';
import type { ChangedFile } from './edits/changed-files.ts';

type File = Pick<ChangedFile, 'path' | 'oldPath' | 'text'>;

/** A run's errors in these files, each with its line of code. What moves to a module of its own gains an export. */
function errorsIn(run: CheckRun | undefined, files: File[], side: 'before' | 'after') {
  const errors = casesOf(run, 'failed').filter((error) => !isTest(error));
  const pathOf = (file: File) => (side === 'before' ? file.oldPath : file.path);
  const lines = new Map(errors.length > 0 ? files.map((file) => [pathOf(file), file.text?.[side].split('\n')]) : []);
  return errors.flatMap((error) => {
    const line = lines.get(error.file ?? '')?.[(error.line ?? 0) - 1];
    const code = line?.trim().replace(/^(?:export|pub(?:\(\w+\))?) /, '');
    return code ? { ...error, code } : [];
  });
}

/** Errors of the base that the patch moves to another file: the same message, on a line with the same code. */
export function findMovedErrors(
  base: CheckRun | undefined,
  patched: CheckRun | undefined,
  files: File[],
): MovedError[] {
  const [before, after] = [errorsIn(base, files, 'before'), errorsIn(patched, files, 'after')];
  const inPlace = ({ id, code }: TestCase & { code: string }) => `${id}\0${code}`;
  const anywhere = ({ id, file = '', code }: TestCase & { code: string }) => `${id.replace(file, '')}\0${code}`;
  const arrivals = split(after, before, inPlace).only;
  return split(before, after, inPlace).only.flatMap((error) => {
    const index = arrivals.findIndex((other) => anywhere(other) === anywhere(error));
    const [to] = index < 0 ? [] : arrivals.splice(index, 1);
    return to ? { from: error.id, id: to.id, file: to.file, line: to.line } : [];
  });
}
