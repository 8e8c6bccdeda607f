import type { Mutation } from '../document/document.ts';

/** The same for every way of writing one mutation, such as "R175H" and "Arg175His". */
export const mutationKey = ({ hgvs, text }: Mutation): string => hgvs ?? text;

const LONGEST_LABEL = 24;

/** Each mutation once, as it is written, unless that takes a whole phrase. */
export function mutationLabels(mutations: Mutation[]): string[] {
  return [...new Set(mutations.map(({ text, hgvs }) => (text.length > LONGEST_LABEL && hgvs) || text))];
}

/** The first mention of each mutation in each gene. */
export function distinctMutations(mutations: Mutation[]): Mutation[] {
  const firsts = new Map<string, Mutation>();
  for (const mutation of mutations) {
    const key = `${mutation.geneId} ${mutationKey(mutation)}`;
    if (!firsts.has(key)) firsts.set(key, mutation);
  }
  return [...firsts.values()];
}
