import { isMutationCue } from './carriers.ts';
import { isInteractionWord } from './cues.ts';
import { EFFECT_PATTERNS, HEDGE, NOT_A_PROTEIN, OTHER_AGENT, type StatedEffect } from './effect-patterns.ts';
import { matchesOf } from './forms.ts';
import { keysOf, type Word, type Wording } from './words.ts';

/** A clause's statement that a mutation does something to an interaction. */
export interface Claim {
  effect: StatedEffect;
  /** The index of its sentence. */
  sentence: number;
  /** The clause up to the statement, with the mutation in it unless that comes later. */
  subject: Word[];
  /** The statement and the partners that it goes on to name. */
  scope: Word[];
}

const CLAUSE_BREAK = /^(?:;|but|whereas|while|although|though|yet|because|suggesting|indicating|thereby|without)$/;
/** What ends the list of partners after "binding to". */
const SCOPE_END =
  /^(?:which|that|as|than|compared|when|leading|resulting|not|is|are|was|were|also|thus|[a-z]{3,}ed|(?:abolishe|reduce|impair|cause|result|lead|inhibit|prevent|increase|enhance|block|disrupt|decrease|induce)s?)$/;
const WINDOW = 40;

function scopeEnd(words: Word[], from: number): number {
  let end = from;
  while (end < Math.min(words.length, from + WINDOW) && !CLAUSE_BREAK.test(words[end].key)) {
    const joined = /^(?:,|and)$/.test(words[end - 1].key);
    if (/^(?:which|than|compared|not)$/.test(words[end].key) || (joined && SCOPE_END.test(words[end].key))) break;
    end++;
  }
  return end;
}

/** The clause before a statement. One that names no mutation, as in "but reduced binding", shares the last one's. */
function subjectOf(words: Word[], end: number): Word[] {
  const before = words.slice(Math.max(0, end - WINDOW), end);
  const cue = before.findLastIndex(isMutationCue);
  const start = before.findLastIndex(
    ({ key }, at) => CLAUSE_BREAK.test(key) && before[at + 1]?.key !== 'not' && (cue < 0 || at < cue),
  );
  const subject = before.slice(start + 1);
  // What the last clause said of its own interaction is not shared.
  const shared = subject.findLastIndex(({ key }, at) => CLAUSE_BREAK.test(key) && subject[at + 1]?.key !== 'not');
  const said = subject.findIndex(({ key }, at) => at > cue - start - 1 && isInteractionWord(key));
  return said >= 0 && said < shared ? subject.toSpliced(said, shared - said) : subject;
}

function isAboutMutation({ subject, scope }: Claim): boolean {
  if (scope.some(isMutationCue)) return !OTHER_AGENT.test(keysOf(subject.slice(-6))) || subject.some(isMutationCue);
  const cue = subject.findLastIndex(isMutationCue);
  // In "the wild type, but not the mutant, enhanced binding", it is not the mutant that acts.
  if (cue < 0 || / but not /.test(keysOf(subject.slice(Math.max(0, cue - 6), cue)))) return false;
  return !OTHER_AGENT.test(keysOf(subject.slice(cue + 1)));
}

function* claimsIn({ words }: Wording, sentence: number): Generator<Claim> {
  const text = keysOf(words);
  // Each word's index, by the offset of the space before it.
  const wordAt = new Map<number, number>();
  let offset = 0;
  for (const [index, { key }] of words.entries()) {
    wordAt.set(offset, index);
    offset += key.length + 1;
  }
  const claimed = new Uint8Array(words.length);
  for (const { hint, pattern, effectOf } of EFFECT_PATTERNS) {
    if (!hint.test(text)) continue;
    for (const match of matchesOf(pattern, text)) {
      const start = wordAt.get(match.index) ?? 0;
      const end = wordAt.get(match.index + match[0].length) ?? words.length;
      // Patterns come most specific first, and a word serves only one.
      if (claimed[start] || claimed[end - 1]) continue;
      claimed.fill(1, start, end);
      const subject = subjectOf(words, start);
      const lead = keysOf(subject.slice(-8));
      const effect = effectOf(match.groups ?? {}, lead);
      if (!effect || HEDGE.test(`${lead.trimEnd()}${match[0]} `)) continue;
      // In "the p53-MDM2 interaction was lost", the partners come before the statement.
      let first = start;
      while (first > Math.max(0, start - 3) && words[first - 1].key === 'GENE' && isInteractionWord(words[start].key))
        first--;
      const claim = { effect, sentence, subject, scope: words.slice(first, scopeEnd(words, end)) };
      const around = keysOf(
        words.slice(Math.max(0, start - 1), isInteractionWord(words[start].key) ? start + 5 : end + 4),
      );
      if (isAboutMutation(claim) && !NOT_A_PROTEIN.test(around)) yield claim;
    }
  }
}

export function findClaims(wordings: Wording[]): Claim[] {
  return wordings.flatMap((wording, sentence) =>
    wording.words.some(isMutationCue) && wording.words.some(({ key }) => isInteractionWord(key))
      ? [...claimsIn(wording, sentence)]
      : [],
  );
}
