import type { Document, Mention } from '../../document/document.ts';
import { placeOf } from '../multimap.ts';
import { cladeOf } from '../species.ts';
import { type Candidate, candidatesFor } from './candidates.ts';
import { readingsOf } from './coordination.ts';
import type { GeneKnowledge } from './gene-knowledge.ts';
import type { NameEvidence } from './name-evidence.ts';
import type { Priors } from './priors.ts';
import { type AbstractSpecies, findSpeciesCues, SpeciesCues } from './species-cues.ts';
import { prefixedTaxa } from './spellings.ts';
import { type TextName, textNamesOf } from './text-names.ts';
import { rowsOfWords, topicProbabilities } from './topics.ts';
import { type Usage, type Uses, usageFrom, usesOf } from './usage.ts';

/** A name in an abstract, with its candidates. */
export interface Question extends TextName {
  evidence: NameEvidence;
  aliasEvidence: NameEvidence[];
  /** The organisms that the name's own prefix points to. */
  prefixed: number[];
  /** For each organism, the share of the name's mentions that it is named just before. */
  preceded: Map<number, number>;
  /** What the name meant to curators, and what NCBI links to other abstracts that have it. */
  curated: Uses;
  linked: Uses;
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
  linkedFamilies?: Set<number>;
}

const LEAST_GENE_SCORE = 0.05;
/** The ranker has learned what an organism that is named again and again means, so the user's counts as one. */
const USERS_ORGANISM = Object.assign(new SpeciesCues(), { named: 5, inTitle: 1 });

function speciesIn(document: Document, organism?: number): AbstractSpecies {
  const found = findSpeciesCues(document);
  if (organism === undefined) return found;
  // A host's partner may still be a virus that the abstract names.
  const viruses = [...found.byTaxon].filter(([taxId]) => cladeOf(taxId) === 'virus');
  const byTaxon = new Map([...viruses, [organism, USERS_ORGANISM]]);
  return { ...found, byTaxon, clades: new Map(), before: new Map(), first: organism };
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
    const evidence = knowledge.evidenceFor(name.text);
    const question: Question = {
      key: name.key,
      text: name.text,
      mentions: name.mentions,
      aliases: name.aliases,
      evidence,
      aliasEvidence: name.aliases.map((alias) => knowledge.evidenceFor(alias)),
      prefixed: options.organism === undefined ? prefixedTaxa(name.text) : [],
      preceded,
      curated: usesOf(evidence, options.curated, knowledge.index),
      linked: usesOf(evidence, usageFrom(options.priors), knowledge.index),
      candidates: [],
    };
    question.candidates = candidatesFor(question, survey, knowledge.index, options);
    survey.questions.push(question);
  }
  return survey;
}
