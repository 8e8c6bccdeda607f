import type { Document, Mention } from '../../document/document.ts';
import { placeOf } from '../multimap.ts';
import { cladeOf, HUMAN, MODEL_ORGANISMS, organismOf } from '../species.ts';
import { readingsOf } from './coordination.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import { type Evidence, type NameEvidence, NO_EVIDENCE } from './name-evidence.ts';
import type { Priors } from './priors.ts';
import { type AbstractSpecies, findSpeciesCues, SpeciesCues } from './species-cues.ts';
import { prefixedTaxa } from './spellings.ts';
import { type TextName, textNamesOf } from './text-names.ts';
import { rowsOfWords, topicProbabilities } from './topics.ts';
import { type Usage, usageFrom, usesOf } from './usage.ts';

/** A gene that a name may stand for. */
export interface Candidate {
  row: number;
  family: number;
  organism: number;
  /** How the name matches the gene itself, and its family; then the same for the name's aliases. */
  own: Evidence;
  shared: Evidence;
  aliasOwn: Evidence;
  aliasShared: Evidence;
  /** The family's papers, this abstract not counted. */
  papers: number;
  /** Training abstracts in which the name meant this gene, and its family. */
  geneUses: number;
  familyUses: number;
  /** Other abstracts with the name that NCBI links to the family. */
  linkedUses: number;
}

/** A name in an abstract, with its candidates. */
export interface Question extends TextName {
  evidence: NameEvidence;
  aliasEvidence: NameEvidence[];
  /** The organisms that the name's own prefix points to. */
  prefixed: number[];
  /** For each organism, the share of the name's mentions that it is named just before. */
  preceded: Map<number, number>;
  /** Training abstracts in which the name meant any gene. */
  uses: number;
  /** Other abstracts with the name that have any link. */
  linkedUses: number;
  candidates: Candidate[];
}

/** An abstract as the ranker sees it. */
export interface Survey {
  document: Document;
  questions: Question[];
  /** The mentions that the tagger is sure are no genes, such as domains. */
  unasked: Mention[];
  species: AbstractSpecies;
  /** How likely the abstract's vocabulary makes each of TOPICS. */
  topics: number[];
  /** The abstract's own place among the index's papers, which is left out of every count; or -1. */
  ownPaper: number;
}

export interface SurveyOptions {
  curated: Usage;
  priors: Priors;
  /** The organism that the user has named. */
  organism?: number;
  /** Rows that are candidates whenever their family is, whatever their species. */
  linkedRows?: Set<number>;
}

const MOST_FAMILIES = 6;
const LEAST_GENE_SCORE = 0.05;
/** The ranker has learned what an organism that is named again and again means, so the user's counts as one. */
const USERS_ORGANISM = Object.assign(new SpeciesCues(), { named: 5, inTitle: 1 });

const bestOf = (all: (Evidence | undefined)[]) =>
  all.reduce<Evidence>((best, one) => (one && one.quality > best.quality ? one : best), NO_EVIDENCE);

function speciesIn(document: Document, organism?: number): AbstractSpecies {
  const found = findSpeciesCues(document);
  if (organism === undefined) return found;
  // A host's partner may still be a virus that the abstract names.
  const viruses = [...found.byTaxon].filter(([taxId]) => cladeOf(taxId) === 'virus');
  const byTaxon = new Map([...viruses, [organism, USERS_ORGANISM]]);
  return { ...found, byTaxon, clades: new Map(), before: new Map(), first: organism };
}

function candidatesFor(question: Question, survey: Survey, knowledge: GeneKnowledge, options: SurveyOptions) {
  const { index } = knowledge;
  const { evidence, aliasEvidence, prefixed } = question;
  const { byTaxon } = survey.species;

  const [curated, linked] = [options.curated, usageFrom(options.priors)].map((usage) => usesOf(evidence, usage, index));
  question.uses = curated.total;
  question.linkedUses = linked.total;
  const memberOf = new Map([...curated.byRow.keys(), ...linked.byRow.keys()].map((row) => [index.familyOf(row), row]));
  for (const { byFamily } of [evidence, ...aliasEvidence]) {
    for (const [family, { row }] of byFamily) memberOf.set(family, row);
  }

  const families: { promise: number; members: Candidate[] }[] = [];
  for (const [family, member] of memberOf) {
    const shared = evidence.byFamily.get(family) ?? NO_EVIDENCE;
    const aliasShared = bestOf(aliasEvidence.map(({ byFamily }) => byFamily.get(family)));
    const papers = index.paperCount(member, survey.ownPaper);
    const uses = curated.byFamily.get(family) ?? 0;
    const linkedUses = linked.byFamily.get(family) ?? 0;
    const members: Candidate[] = [];
    let standing = 0;
    const homologs = index.homologsOf(member);
    for (let at = 0; at < homologs.length; at++) {
      const row = homologs[at];
      const organism = organismOf(index.tables.taxa[row]);
      const isInText = byTaxon.has(organism) || prefixed.includes(organism);
      const isLinked = options.linkedRows?.has(row);
      if (options.organism !== undefined && !byTaxon.has(organism)) continue;
      const isGranted = isInText || isLinked || MODEL_ORGANISMS.has(organism);
      if (!isGranted && index.tables.groups[row]) continue;
      const own = evidence.byRow.get(row) ?? NO_EVIDENCE;
      // An organism that is not named may still be the only one with such a gene.
      if (!isGranted && (own.exact + own.trimmed === 0 || cladeOf(organism) === 'mammal')) continue;
      const aliasOwn = bestOf(aliasEvidence.map(({ byRow }) => byRow.get(row)));
      const isMatched = own !== NO_EVIDENCE || aliasOwn !== NO_EVIDENCE || curated.byRow.has(row);
      if (!(isInText || isLinked || isMatched || organism === HUMAN)) continue;
      standing = Math.max(standing, isLinked ? 2 : isInText ? 0.3 : organism === HUMAN ? 0.15 : 0);
      members.push({
        row,
        family,
        organism,
        own,
        shared,
        aliasOwn,
        aliasShared,
        papers,
        geneUses: curated.byRow.get(row) ?? 0,
        familyUses: uses,
        linkedUses,
      });
    }
    const match = Math.max(shared.quality, aliasShared.quality, uses > 0 ? 0.7 + (0.3 * uses) / question.uses : 0);
    const promise =
      match +
      linkedUses / (linked.total + 1) +
      0.3 * Math.min(shared.quality, aliasShared.quality) +
      standing +
      0.02 * Math.log1p(papers);
    if (members.length > 0) families.push({ promise, members });
  }
  const kept = families.sort((a, b) => b.promise - a.promise).slice(0, MOST_FAMILIES);
  return kept.flatMap(({ members }) => members);
}

/** Groups an abstract's mentions by name, and finds each name's candidates. The mentions are copies. */
export function surveyAbstract(document: Document, knowledge: GeneKnowledge, options: SurveyOptions): Survey {
  const species = speciesIn(document, options.organism);
  const ownPaper = document.pmid ? placeOf(knowledge.index.tables.papers, Number(document.pmid)) : -1;
  const topics = topicProbabilities(options.priors.weights, rowsOfWords(options.priors.words, species.words));
  const survey: Survey = { document, questions: [], unasked: [], species, topics, ownPaper };
  const readings = readingsOf(document, (text) => knowledge.isName(text));
  for (const name of textNamesOf(document, readings)) {
    if (name.mentions.every(({ score = 1 }) => score < LEAST_GENE_SCORE)) {
      survey.unasked.push(...name.mentions);
      continue;
    }
    const preceded = new Map<number, number>();
    for (const taxId of name.mentions.flatMap(({ start }) => species.before.get(start) ?? [])) {
      preceded.set(taxId, (preceded.get(taxId) ?? 0) + 1 / name.mentions.length);
    }
    const question: Question = {
      ...name,
      evidence: knowledge.evidenceFor(name.text),
      aliasEvidence: name.aliases.map((alias) => knowledge.evidenceFor(alias)),
      prefixed: options.organism === undefined ? prefixedTaxa(name.text) : [],
      preceded,
      uses: 0,
      linkedUses: 0,
      candidates: [],
    };
    question.candidates = candidatesFor(question, survey, knowledge, options);
    survey.questions.push(question);
  }
  return survey;
}
