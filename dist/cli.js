#!/usr/bin/env node
import { cli } from './codex-verdict.js';

await cli();
