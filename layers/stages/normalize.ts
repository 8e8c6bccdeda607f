import type { Document, GeneSummary, Links, Mention } from '../document/document.ts';
import type { GeneIndex } from '../genes/gene-index.ts';
import { withLexiconMentions } from '../genes/lexicon-pass.ts';
import {
  lexiconLookup,
  liveLookup,
  localLookup,
  type NameLookup,
  type NameMatch,
  type SearchNames,
  withFallback,
} from '../genes/name-lookup.ts';
import { isLongEnough, linkRule, sureAnswer } from '../genes/paper-method.ts';
import { GeneKnowledge } from '../genes/ranker/gene-knowledge.ts';
import { readPriors } from '../genes/ranker/priors.ts';
import { readRanker } from '../genes/ranker/ranker-file.ts';
import { type Resolver, resolveMentions } from '../genes/ranker/resolve.ts';
import { cladeOf, organismOf, speciesName } from '../genes/species.ts';
import { modelPath } from '../models/ensembles.ts';
import { findMutations } from '../mutations/mentions.ts';
import { withoutMutations } from '../mutations/words.ts';
import type { Settings } from './settings.ts';
import { updateOpen } from './status.ts';

/** Parts of the paper's method that its ablation tables switch. */
export interface PaperSwitches {
  /** False leaves the lexicon pass out. */
  lexiconPass?: boolean;
  /** True takes the lexicon's first gene for a name, and uses no links. */
  lexiconOnly?: boolean;
}

export interface NormalizerOptions {
  index: GeneIndex;
  weightsDirectory?: string;
  /** Uses the ranker that never saw this fold. */
  fold?: number;
  /** Lets the paper's method ask NCBI for the names that the index lacks. */
  searchNames?: SearchNames;
  paper?: PaperSwitches;
}

/** Holds the caches of look-ups, so keep one for many batches. */
export interface Normalizer {
  index: GeneIndex;
  paper: Required<PaperSwitches> & { lookUp: NameLookup };
  /** The default method's models, read when they are first asked for. */
  resolver(): Resolver;
}

export function createNormalizer({
  index,
  weightsDirectory,
  fold,
  searchNames,
  paper = {},
}: NormalizerOptions): Normalizer {
  const { lexiconPass = true, lexiconOnly = false } = paper;
  const local = lexiconOnly ? lexiconLookup(index) : localLookup(index);
  const lookUp = searchNames && !lexiconOnly ? withFallback(local, liveLookup(searchNames)) : local;
  let loaded: Resolver | undefined;
  const resolver = () => {
    const options = { directory: weightsDirectory, fold };
    loaded ??= {
      knowledge: new GeneKnowledge(index),
      ranker: readRanker(modelPath('ranker', options)),
      priors: readPriors(modelPath('priors', options)),
    };
    return loaded;
  };
  return { index, paper: { lexiconPass, lexiconOnly, lookUp }, resolver };
}

const NO_LINKS: Links = { genes: [], pubtator: [] };

async function resolveAsPublished(
  document: Document,
  links: Links,
  { index, paper }: Normalizer,
  organism?: number,
): Promise<Mention[]> {
  const mentions = paper.lexiconPass ? withLexiconMentions(document, index.tables.lexicon) : document.mentions;
  // Without links the rule has no answer, whatever the look-up finds.
  const canAnswer = paper.lexiconOnly || links.genes.length + links.pubtator.length > 0;
  const names = canAnswer ? [...new Set(mentions.filter(isLongEnough).map(({ text }) => text))] : [];
  const found = await paper.lookUp(names);
  const choose = linkRule(links);
  const isAllowed = ({ geneId }: NameMatch) => {
    if (organism === undefined) return true;
    const taxId = Number(summarise(geneId, index, links).taxId);
    return organismOf(taxId) === organism || cladeOf(taxId) === 'virus';
  };
  return mentions.flatMap((mention) => {
    const candidates = (found.get(mention.text) ?? []).filter(isAllowed);
    const answer = paper.lexiconOnly ? sureAnswer(candidates[0], 'text') : choose(candidates);
    // Most of the lexicon's matches are common words, which only an id makes worth reporting.
    return answer || mention.source !== 'lexicon' ? [{ ...mention, ...answer }] : [];
  });
}

function summarise(geneId: string, index: GeneIndex, { records }: Links): GeneSummary {
  const record = records?.find(({ id }) => id === geneId);
  const taxId = record?.taxId ?? null;
  return (
    index.summaryOf(geneId) ?? {
      symbol: record?.symbol ?? geneId,
      taxId,
      species: taxId && speciesName(taxId),
      uniprot: null,
    }
  );
}

async function normalizeOne(document: Document, normalizer: Normalizer, settings: Settings): Promise<Document> {
  const links = (settings.useLinks && document.links) || NO_LINKS;
  const organism = settings.species === undefined ? undefined : organismOf(Number(settings.species));
  const found =
    settings.method === 'paper'
      ? await resolveAsPublished(document, links, normalizer, organism)
      : resolveMentions(document, links, normalizer.resolver(), organism);
  const mutations = findMutations({ ...document, mentions: found });
  const mentions = withoutMutations(found, mutations);
  const ids = new Set(mentions.flatMap(({ geneId }) => geneId ?? []));
  const genes = Object.fromEntries([...ids].map((id) => [id, summarise(id, normalizer.index, links)]));
  return { ...document, mentions, genes, mutations };
}

/** Gives each mention its Entrez Gene id where one can be found, describes those genes, and finds the mutations. */
export function normalize(documents: Document[], normalizer: Normalizer, settings: Settings): Promise<Document[]> {
  return updateOpen(documents, async (open) => {
    const normalized: Document[] = [];
    for (const document of open) normalized.push(await normalizeOne(document, normalizer, settings));
    return normalized;
  });
}
