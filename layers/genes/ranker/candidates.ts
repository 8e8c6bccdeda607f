import type { GeneIndex } from '../gene-index.ts';
import { cladeOf, HUMAN, MODEL_ORGANISMS, organismOf } from '../species.ts';
import { type Evidence, NO_EVIDENCE } from './name-evidence.ts';
import type { Question, Survey, SurveyOptions } from './survey.ts';

/** A gene that a name may stand for. */
export interface Candidate {
  row: number;
  family: number;
  organism: number;
  /** The row of the family's human gene. */
  human?: number;
  /** How the name matches the gene itself, and its family; then the same for the name's aliases. */
  own: Evidence;
  shared: Evidence;
  aliasOwn: Evidence;
  aliasShared: Evidence;
  /** The family's papers, this abstract not counted. */
  papers: number;
}

/** A homology group, or a gene that is in none, that the name points to. */
interface Lead {
  family: number;
  /** Any of its rows. */
  member: number;
  shared: Evidence;
  aliasShared: Evidence;
  promise: number;
}

/** So many families are looked into, and so many of those are kept. */
const MOST_LEADS = 9;
const MOST_FAMILIES = 6;
/** A family whose promise falls this far short of the best one's is dropped. */
const MARGIN = 0.9;

function bestOf(question: Question, table: 'byRow' | 'byFamily', key: number): Evidence {
  let best = NO_EVIDENCE;
  for (const alias of question.aliasEvidence) {
    const one = alias[table].get(key);
    if (one && one.quality > best.quality) best = one;
  }
  return best;
}

const isInText = (organism: number, { prefixed }: Question, { species }: Survey) =>
  species.byTaxon.has(organism) || prefixed.includes(organism);

/** The most promising families, by what is known of each without a look at its members. */
function leadsFor(question: Question, survey: Survey, index: GeneIndex, { linkedFamilies }: SurveyOptions): Lead[] {
  const { evidence, aliasEvidence, curated, linked } = question;
  const memberOf = new Map<number, number>();
  for (const { byRow } of [curated, linked]) for (const row of byRow.keys()) memberOf.set(index.familyOf(row), row);
  for (const { byFamily } of [evidence, ...aliasEvidence])
    byFamily.forEach(({ row }, family) => void memberOf.set(family, row));

  const leads: Lead[] = [];
  memberOf.forEach((member, family) => {
    const shared = evidence.byFamily.get(family) ?? NO_EVIDENCE;
    const aliasShared = bestOf(question, 'byFamily', family);
    const uses = curated.byFamily.get(family) ?? 0;
    const organism = organismOf(index.tables.taxa[member]);
    const isAtHand = index.tables.groups[member] > 0 || isInText(organism, question, survey);
    const promise =
      Math.max(shared.quality, aliasShared.quality, uses > 0 ? 0.7 + (0.3 * uses) / curated.total : 0) +
      0.3 * Math.min(shared.quality, aliasShared.quality) +
      (0.5 * (linked.byFamily.get(family) ?? 0)) / (linked.total + 1) +
      (linkedFamilies?.has(family) ? 0.5 : isAtHand ? 0.2 : MODEL_ORGANISMS.has(organism) ? 0.1 : -0.2);
    leads.push({ family, member, shared, aliasShared, promise });
  });
  return leads.sort((a, b) => b.promise - a.promise).slice(0, MOST_LEADS);
}

/** The family's genes in the organisms that the abstract may be about. */
function membersOf(lead: Lead, question: Question, survey: Survey, index: GeneIndex, options: SurveyOptions) {
  const { family, shared, aliasShared } = lead;
  const homologs = index.homologsOf(lead.member);
  const papers = index.paperCount(lead.member, survey.ownPaper);
  const human = homologs.find((row) => index.tables.taxa[row] === HUMAN);
  const members: Candidate[] = [];
  for (let at = 0; at < homologs.length; at++) {
    const row = homologs[at];
    const organism = organismOf(index.tables.taxa[row]);
    if (options.organism !== undefined && !survey.species.byTaxon.has(organism)) continue;
    const isCalledFor = organism === HUMAN || isInText(organism, question, survey) || options.linkedRows?.has(row);
    const isGranted = isCalledFor || MODEL_ORGANISMS.has(organism);
    if (!isGranted && homologs.length > 1) continue;
    const own = question.evidence.byRow.get(row) ?? NO_EVIDENCE;
    // An organism that is not named may still be the only one with such a gene.
    if (!isGranted && (own.exact + own.trimmed === 0 || cladeOf(organism) === 'mammal')) continue;
    const aliasOwn = bestOf(question, 'byRow', row);
    if (isCalledFor || own !== NO_EVIDENCE || aliasOwn !== NO_EVIDENCE || question.curated.byRow.has(row)) {
      members.push({ row, family, organism, human, own, shared, aliasOwn, aliasShared, papers });
    }
  }
  return members;
}

export function candidatesFor(
  question: Question,
  survey: Survey,
  index: GeneIndex,
  options: SurveyOptions,
): Candidate[] {
  const families: { promise: number; members: Candidate[] }[] = [];
  for (const lead of leadsFor(question, survey, index, options)) {
    if (lead.promise < families[0]?.promise - MARGIN) break;
    const members = membersOf(lead, question, survey, index, options);
    if (members.length === 0) continue;
    const standing = members.some(({ organism }) => isInText(organism, question, survey)) ? 0.1 : 0;
    families.push({ promise: lead.promise + standing + 0.02 * Math.log1p(members[0].papers), members });
  }
  const kept = families.sort((a, b) => b.promise - a.promise).slice(0, MOST_FAMILIES);
  return kept.flatMap(({ members }) => members);
}
