import { OUTCOMES, type Outcome } from './outcomes.ts';

/** The one ranking of outcomes. Lower is better, and failing work is as bad stranded as not. */
export const rankOf = (outcome: Outcome): number =>
  OUTCOMES.indexOf(outcome === 'stranded-failing' ? 'failed' : outcome);

/** The checks pass, and nothing asks for a closer look. */
export const isPassing = ({ outcome }: { outcome: Outcome }): boolean => rankOf(outcome) <= rankOf('stranded-passing');
