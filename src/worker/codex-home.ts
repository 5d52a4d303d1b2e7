import { usersHome } from '../codex/home.ts';
import type { RunContext } from '../commands/context.ts';
import { chosenCodexHome } from '../commands/file-access.ts';
import type { Settings } from '../settings/table.ts';
import { workerLayout } from './layout.ts';

export const usesOwnProvider = (settings: Settings): boolean =>
  Boolean(settings.openaiApiKey || settings.responsesApiEndpoint);

export const hasFreshHome = (settings: Settings): boolean =>
  !settings.workerCommand && !settings.codexHome && usesOwnProvider(settings);

export const codexHomeOf = (context: RunContext): string =>
  chosenCodexHome(context) ??
  (usesOwnProvider(context.settings) ? workerLayout(context).codexHome : usersHome(context));
