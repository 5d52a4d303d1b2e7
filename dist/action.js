#!/usr/bin/env node
import { action } from './codex-verdict.js';

await action();
