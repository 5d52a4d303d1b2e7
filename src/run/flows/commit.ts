import path from 'node:path';
import { FILES } from '../../state/run-folder.ts';
import { UNATTENDED } from '../../verdict/candidate.ts';
import { NOTHING_CAPTURED } from '../../verdict/capture.ts';
import { NO_TESTIMONY } from '../../verdict/report.ts';
import { storePatch } from '../../workspace/patch-file.ts';
import type { Source } from '../../workspace/source.ts';
import type { NewRun, Run } from '../lifecycle.ts';
import { openBase } from '../opening.ts';
import type { RunRequest } from '../request.ts';

/** Takes a commit, such as a pull request's head, as the work. Its whole tree ships, so nothing is left out. */
export async function takeCommit(started: NewRun, request: RunRequest, source: Source, commit: string): Promise<Run> {
  const run = await openBase(started, request, source);
  const { store, base, out, redactor, keptDir, signal } = run;
  const { sha } = await store.pin(commit, request.remote, signal);
  await store.fetchMissing(sha, request.remote, signal);
  const tree = await store.treeOf(sha);
  const file = path.join(out, FILES.patch);
  const isEmpty = tree === (await store.treeOf(base));
  const stored = isEmpty ? null : await storePatch(store, { base, tree, file, redactor, keptDir });
  run.folder.put({
    ...UNATTENDED,
    testimony: NO_TESTIMONY,
    patchFile: stored && FILES.patch,
    capture: { ...NOTHING_CAPTURED, ...stored },
  });
  return run;
}
