export { openFindingsOf as doubtsOf, standing } from './open-findings.ts';
