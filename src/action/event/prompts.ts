// The tasks that we word ourselves. The judge reads a task too: one that asks for red checks to turn green is held to that.

const CI_ON_A_BRANCH = 'Fix the failing checks. The jobs that failed in CI, and their logs, are under Context.';
/** There the verdict starts from the target branch, whose old failures are not this task's. */
const CI_ON_OUR_PULL = 'CI rejects this pull request. Find the cause in the logs under Context, and mend it.';

export const PROMPTS = {
  issue: (number: number) => `Resolve issue ${number}.`,
  review:
    'Address the review. Under Context, do what people with write access ask for in their latest reviews and comments and in the unresolved threads.',
  ci: (ours: boolean) => (ours ? CI_ON_OUR_PULL : CI_ON_A_BRANCH),
  merge: (branch: string) =>
    `Complete the merge of ${branch} into this pull request. Resolve each conflict so that what both sides meant is kept, and adapt code that no longer fits. Change nothing else.`,
  judged: 'The task is what this pull request, and any issue that it closes, describe.',
  finishTheirs: 'Finish the work that this pull request describes, under Context.',
  followUp: (original: string) => `You are adding to a pull request, which was made for this task:\n\n${original}`,
  continuing: 'An earlier worker began this task. Check its work, and finish the task.',
  answer: (words: string) => `The answer to your question, which is under Context: ${words}`,
};
