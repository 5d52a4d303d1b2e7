#!/usr/bin/env node
import { post } from './codex-verdict.js';

await post();
