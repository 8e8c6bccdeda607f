import type { EffectLabel } from './effects.ts';

export type StatedEffect = Exclude<EffectLabel, 'unstated'>;

/** Matched against a sentence's words, each with a space before it. `lead` is the few words before the match. */
interface EffectPattern {
  /** Cheap to test, and found wherever the pattern is: a pattern that is never needed is never compiled. */
  hint: RegExp;
  pattern: RegExp;
  effectOf(groups: Record<string, string | undefined>, lead: string): StatedEffect | undefined;
}

const CHANGES = {
  disrupting:
    'abolish\\w*|abolition|abrogat\\w+|ablat\\w+|eliminat\\w+|disrupt\\w*|prevent\\w*|block(?:s|ed|ing)?|preclud\\w+|destroy\\w*|negat(?:es?|ed)|los[et]s?|loss|losing|lack(?:s|ed|ing)?|absent|undetectable|inability',
  decreasing:
    'reduc\\w+|decreas\\w+|diminish\\w*|impair\\w*|weaken\\w*|weaker|attenuat\\w+|lower\\w*|compromis\\w+|inhibit(?:s|ed|ing)?|imped\\w+|hinder\\w*|hamper\\w*|interfer(?:es?|ed|ing) with|destabili[sz]\\w+|suppress(?:es|ed)?|defective|deficient|defects?|poor',
  increasing:
    'increas\\w+|enhanc(?:es?|ed|ing|ement)|strengthen\\w*|augment\\w*|stabili[sz](?:es?|ed|ing)|potentiat\\w+|promot(?:es?|ed|ing)|improv\\w+|elevat\\w+|stronger|tighter|higher|greater',
  // These say that something changed but not which way, so they count only when negated.
  unstated: 'affect\\w*|alter(?:s|ed|ing)?|chang(?:es?|ed|ing)|influenc\\w+|perturb\\w*|effects? on|impact(?: on)?',
};
const CHANGE = `(?:${Object.entries(CHANGES)
  .map(([effect, words]) => `(?<${effect}>${words})`)
  .join('|')})`;

const MULTIMER = '(?:homo|hetero)?(?:di|tri|tetra|oligo|multi)mer';
const NOUN = `(?:interactions?|binding|associations?|affinit(?:y|ies)|${MULTIMER}(?:i[sz]ation| formation)|complex formation|complex assembly|(?:formation|assembly) of (?:\\S+ ){0,4}?(?:complex(?:es)?|${MULTIMER}s?)|(?:homo|hetero)dimers?|GENE GENE (?:complex|${MULTIMER})|co ?(?:immuno)?precipitation|recruitment of GENE)`;
const VERB = `(?:bind(?:s|ing)?|bound|interact(?:s|ed|ing)?|(?:self associat|associat(?=\\w+ with))(?:es?|ed|ing)|${MULTIMER}i[sz](?:es?|ed|ing)|co ?(?:immuno)?precipitat(?:es?|ed|ing)|form(?:s|ed|ing)? (?:\\S+ ){0,3}?(?:complex(?:es)?|${MULTIMER}s?)|recruit(?:s|ed)? GENE)`;
/** "Associated with" is mostly said of diseases. */
const NOT_DISEASE = '(?<! associated)|(?= with (?:the )?GENE)';
const BINDS = `${VERB}(?:${NOT_DISEASE})`;
const ADVERBS = '(?: (?:\\w+ly|also|either|be|been|almost|still|even|all|both)){0,3}';
const ABILITY = `(?:ability|abilities|capacity|capability)(?: of(?: \\S+){1,12}?)? (?:to|of|for)${ADVERBS}`;
const CANNOT =
  '(?:fail(?:s|ed|ing|ure)? to|unable to|not able to|incapable of|no longer(?: able to| capable of)?|cannot|not|neither)';
/** Words that may stand between a change and its object; no verb, conjunction or new phrase. */
const FILLER =
  '(?: (?!(?:,|;|and|or|but|that|which|by|to|with|for|when|as|is|are|was|were|through|via|from|at|upon|on|not|without|after|correlation|activity|function|expression|phosphorylation|degradation|levels?|kd|dissociation) )\\S+)';
const gap = (most: number) => `(?: (?!(?:;|but|whereas|while|which|that) )\\S+){0,${most}}?`;
const NOT_A_PLACE = '(?! (?:sites?|domains?|motifs?|regions?|pockets?|surfaces?|partners?|proteins?|assays?|studies) )';
const MUTANT = '(?:MUT|muta\\w+|variants?)';
const WILD_TYPE = '(?:wild type|wildtype|wt|normal)';

const NEGATED = new RegExp(
  ` (?:not(?! only)|no|nor|neither|never|without|little|minimal|fail\\w* to|unable to|cannot)${ADVERBS}(?: (?:significant|detectable|appreciable|apparent|obvious|major|have|has|had|an?|any|appear to|seem to|sufficient to))* $| no ${MUTANT} (?:\\S+ ){0,3}$| (?:none|neither) of (?:\\S+ ){1,5}$| neither (?:\\S+ ){1,7}$`,
);

function effectOfChange(groups: Record<string, string | undefined>, lead: string): StatedEffect | undefined {
  const change = (['disrupting', 'decreasing', 'increasing'] as const).find((effect) => groups[effect]);
  if (groups.not || NEGATED.test(lead)) {
    // "Did not abolish" leaves room for a decrease, and "did not enhance" for anything.
    return change === 'increasing' || /^(?:abol|abrog|elimin|ablat)/.test(groups.disrupting ?? '')
      ? undefined
      : 'no effect';
  }
  return change === 'disrupting' && / partial(?:ly)? $| partly $/.test(lead) ? 'decreasing' : change;
}

const pattern = (hint: RegExp, source: string, effect: StatedEffect | EffectPattern['effectOf']): EffectPattern => ({
  hint,
  pattern: new RegExp(` ${source}(?= )`, 'g'),
  effectOf: typeof effect === 'string' ? (_, lead) => (NEGATED.test(lead) ? undefined : effect) : effect,
});

/** The most specific first. */
export const EFFECT_PATTERNS: EffectPattern[] = [
  pattern(/ but not /, `${MUTANT}${gap(4)} but not (?:the )?${WILD_TYPE}${gap(4)} ${BINDS}`, 'causing'),
  pattern(/ but not /, `${BINDS}${gap(3)} ${MUTANT}${gap(3)} but not (?:to |with )?(?:the )?${WILD_TYPE}`, 'causing'),
  pattern(
    /acquir|gain|confer/,
    `(?:acquir\\w+|gain(?:s|ed)?|confer\\w*)${FILLER}{0,3}? (?:${ABILITY} ${VERB}|${NOUN})`,
    'causing',
  ),
  pattern(
    / new | novel | de novo |aberrant|neomorphic/,
    `(?:creat|induc|caus|enabl)(?:es?|ed|ing) (?:an? )?(?:new|novel|de novo|aberrant|neomorphic)${FILLER}{0,2}? ${NOUN}`,
    'causing',
  ),
  pattern(/ but not /, `(?<!${MUTANT}(?: \\S+){0,3} )but not${gap(5)} ${MUTANT}${gap(9)} ${BINDS}`, 'disrupting'),
  pattern(/ but not /, `(?<!${MUTANT}(?: \\S+){0,8} )${BINDS}${gap(9)} but not${gap(4)} ${MUTANT}`, 'disrupting'),
  pattern(
    / more | better /,
    `${BINDS}${gap(5)} (?:(?:more|much more) (?:strongly|tightly|efficiently|avidly|stably)|better)`,
    'increasing',
  ),
  pattern(/ less |weakly|poorly/, `${BINDS}${gap(5)} (?:less (?:\\w+ly|well)|weakly|poorly)`, 'decreasing'),
  pattern(/ less |weakly|poorly/, `(?:weakly|poorly|less \\w+ly) ${BINDS}`, 'decreasing'),
  pattern(
    /normal|wild| wt /,
    `(?:${BINDS}|${NOUN})(?: (?!(?:;|,|but|and|(?!remained)\\w{3,}ed) )\\S+){0,6}? (?:normally|(?:as \\w+ as|like|(?:similar(?:ly)?|comparabl[ey]|identical) (?:to|with))(?: that of| those of)?(?: the)? ${WILD_TYPE})`,
    'no effect',
  ),
  pattern(
    /defective|deficient|impaired|incompetent|null/,
    `${NOUN} (?:(?<decreasing>defective|deficient|impaired)|(?<disrupting>incompetent|null))(?= (?:\\S+ )?(?:${MUTANT}|GENE))`,
    effectOfChange,
  ),
  // "reduced its ability to bind", "abolished the interaction", "defective in binding"
  pattern(/./, `${CHANGE}(?: for)?${FILLER}{0,5}? (?:${ABILITY} ${VERB}|${NOUN}${NOT_A_PLACE})`, effectOfChange),
  pattern(
    /fail|able|inability|no longer|not |neither/,
    `(?:${CANNOT}|inability${gap(4)} to)${ADVERBS} ${BINDS}`,
    'disrupting',
  ),
  pattern(
    / no /,
    `(?:show|exhibit|display|demonstrat|ha[sdv])\\w* no(?: detectable| measurable)?(?: GENE)? ${NOUN}`,
    'disrupting',
  ),
  pattern(
    / do so | not /,
    `${BINDS}${gap(8)} ${MUTANT}${gap(2)} (?:fail\\w+ to do so|(?:did|does|do|could) not(?= ,| $| and))`,
    'disrupting',
  ),
  // "binding to MDM2 was abolished by"
  pattern(
    / (?:is|are|was|were|be) |remain/,
    `(?:${NOUN}${NOT_A_PLACE}|${ABILITY} ${VERB})${gap(10)} (?:is|are|was|were|remain\\w*|be)${ADVERBS}(?<not> not)?${ADVERBS} (?:${CHANGE}(?<!ing)|(?<same>unaffected|unchanged|unaltered|retained|preserved|maintained|intact|normal))`,
    (groups) => (groups.same ? (groups.not ? undefined : 'no effect') : effectOfChange(groups, '')),
  ),
  pattern(
    /retain|maintain|preserv/,
    `(?:retain|maintain|preserv)\\w*${FILLER}{0,3}? (?:${ABILITY} ${VERB}|${NOUN})`,
    'no effect',
  ),
  pattern(/ still /, `still(?: able to| capable of)?${ADVERBS} ${BINDS}`, 'no effect'),
];

/** Marks a statement as a question, an aim, a prediction, a doubt, or a change to another change. */
export const HEDGE =
  / (?:may|might|would|should|could(?! not| no longer)|whether|if|predict\w*|expected|hypothesi\w+|possibly|potentially|presumably|no evidence|(?:prevent|revers|rescu|suppress|block|abolish)\w* (?:the )?(?:loss|decrease|reduction|increase|enhancement)) /;

/** Causes of a change other than a mutation. */
export const OTHER_AGENT =
  /(?:,|and|but|whereas|while|that) (?:\S+ ){0,2}(?:(?:de)?phosphorylation|knockdown|depletion|overexpression|treatment|silencing|inhibitors?|stimulation|addition|peptides?) (?:of |by |with |at )?(?:\S+ ){0,3}$/;

const LIGAND =
  '(?:(?:ds|ss)?dna|\\w{0,2}rna|[agc][dt]p|nucleotide|ligand|membranes?|\\w*lipids?|calcium|ca2?|zinc|metal|ions?|heme|chromatin|promoters?|microtubules?|heparin|substrates?|drug|hormone)';

/** Binding to something that is not a protein. */
export const NOT_A_PROTEIN = new RegExp(
  ` ${LIGAND} (?:\\+ )?(?:binding|affinity|association)|(?:bind\\w*|bound|affinity|associat\\w+|interact\\w*)(?: of GENE)?(?: to| for| with| of)?(?: the)? ${LIGAND} `,
);
