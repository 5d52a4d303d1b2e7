// Was the task done? The examiner's tests decide where they can, and the review where they cannot.
import type { Facts } from '../facts.ts';
import { type Exam, type ExamResults, filesNamedIn, type Review, type RoleTurn } from '../opinion.ts';
import { type Reason, reasonIf, shortened } from '../reasons.ts';
import type { Requirement, SecondOpinion, Verdict } from '../schema.ts';
import { letters } from './edits.ts';

const LONGEST_TEST_SHOWN = 6000;

type Weighed = Requirement & { counts: boolean };

function failingTest(command: string, output: string, { files }: Exam): Requirement['failingTest'] {
  const named = filesNamedIn(command, files);
  const shown = (named.length > 0 ? named : files).slice(0, 3);
  const cut = shown.map(({ path, text }) => ({ path, text: shortened(text, LONGEST_TEST_SHOWN) }));
  return { command, output, files: cut };
}

function weighRequirements({ exam, review, testimony }: Facts, results: ExamResults): Weighed[] {
  const [listed, answers] = [exam?.requirements ?? [], review?.requirements ?? []];
  const answerTo = (text: string, index: number) =>
    answers.find((answer) => letters(answer.text) === letters(text)) ??
    (answers.length === listed.length ? answers[index] : undefined);
  const byReview = (met?: boolean | null) => (met ? 'met' : met === false ? 'unmet' : 'unknown');

  const examined = listed.map(({ text, stated, command }, index): Weighed => {
    const { status: tested = 'unknown', output = '' } = results[index] ?? {};
    const met = answerTo(text, index)?.met;
    const status = tested === 'unknown' ? byReview(met) : tested;
    // The examiner may be wrong about what a task implies, so such a case takes the word of both.
    const counts = status === 'unmet' && (stated || (tested === 'unmet' && met === false));
    const failed = exam && command && tested === 'unmet' && { failingTest: failingTest(command, output, exam) };
    return { text, stated, status, counts, ...failed };
  });
  const answered = new Set(listed.map(({ text }, index) => answerTo(text, index)));
  const further = answers
    .filter((answer) => !answered.has(answer))
    .map(({ text, met }): Weighed => ({ text, stated: true, status: byReview(met), counts: met === false }));

  return [...examined, ...further].map((requirement) => {
    const dispute = testimony.report?.disputed?.find((one) => letters(one.requirement) === letters(requirement.text));
    return dispute && requirement.status === 'unmet' ? { ...requirement, disputed: dispute.why } : requirement;
  });
}

function objections(review: Review | undefined): Reason[] {
  return (review?.findings ?? [])
    .filter(({ blocking }) => blocking)
    .map(({ message, path, line }) => ({
      code: 'review-objects',
      message: `The reviewer objects at ${path}${line ? `:${line}` : ''}: ${message}`,
      at: [{ path, line }],
    }));
}

/** Work that has failed is not reviewed, since a review could not lower it. */
function missingReasons({ policy, exam, review }: Facts, hasFailed: boolean): Reason[] {
  const roles = [
    { name: 'examiner', turn: exam, isAsked: policy.secondOpinion?.includes('tests') },
    { name: 'reviewer', turn: review, isAsked: policy.secondOpinion?.includes('review') && !hasFailed },
  ];
  const missing = roles.flatMap(({ name, turn, isAsked }) => {
    const fault = turn ? turn.fault : 'it was not asked, which takes a task and the key of a model';
    return isAsked && fault ? `The ${name} gave no whole opinion: ${fault.replace(/[.\s]+$/, '')}.` : [];
  });
  return reasonIf(missing.length, 'second-opinion-missing', missing.join(' '));
}

const describeTurn = ({ ending, fault, usage, durationMs }: RoleTurn): SecondOpinion['examiner'] => ({
  ending: fault && ending === 'completed' ? 'died' : ending,
  usage,
  durationMs,
});

export function weighOpinion(
  facts: Facts,
  results: ExamResults,
  hasFailed: boolean,
): Pick<Verdict, 'requirements' | 'secondOpinion'> & { reasons: Reason[] } {
  const { exam, review, capture, testsPatch } = facts;
  const secondOpinion = (exam || review) && {
    ...(exam && { examiner: describeTurn(exam) }),
    ...(review && { reviewer: describeTurn(review) }),
    remarks: (review?.findings ?? []).flatMap(({ blocking, ...remark }) => (blocking ? [] : remark)),
    ...(testsPatch && { testsPatch }),
  };
  if (!capture?.patch) return { reasons: [], secondOpinion };

  const weighed = weighRequirements(facts, results);
  const unmet = weighed.flatMap(({ counts, text, failingTest }) => {
    const finding = failingTest ? "The examiner's test fails" : 'The reviewer finds this not done';
    return reasonIf(counts, 'requirement-unmet', `${finding}: ${text.replace(/\.?$/, '.')}`);
  });
  return {
    reasons: [...unmet, ...objections(review), ...missingReasons(facts, hasFailed)],
    requirements: weighed.length > 0 ? weighed.map(({ counts: _, ...requirement }) => requirement) : undefined,
    secondOpinion,
  };
}

/** Everything that the task states has been seen to be done. */
export function isSeenComplete(requirements: Requirement[] = []): boolean {
  const stated = requirements.filter(({ stated }) => stated);
  return stated.length > 0 && stated.every(({ status }) => status === 'shown' || status === 'met');
}
