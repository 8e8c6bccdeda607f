import type { Mutation } from '../document/document.ts';
import { mutatedGenes } from './carriers.ts';
import type { Claim } from './claims.ts';
import { genesIn, keysOf, type Word } from './words.ts';

/** A claim with the proteins and mutations that it speaks of. */
export interface AttributedClaim extends Claim {
  mutations: Mutation[];
  /** Whether it points back at mutations named earlier, as "these mutants" does. */
  refersBack: boolean;
  /** The genes that the clause says are mutated. */
  carriers: string[];
  /** The genes named as taking part in the interaction. */
  partners: string[];
  /** The only partner, where the wording makes it the object: "binding to X". */
  target?: string;
  /** Every gene of the clause. */
  genes: string[];
  /** Whether it names any partner, be it one without an id. */
  namesPartner: boolean;
  kind: 'self' | 'multimer' | 'binding';
}

const SELF = /^(?:self|itself|homo(?:di|tri|tetra|oligo|multi|typic|meric|philic).*)$/;
const MULTIMER = /^(?:di|tri|tetra|oligo|multi)mer/;
const BINDING = /^(?:bind|bound|interact|associat|affinit)/;
const REFERS_BACK =
  /(?<! of) (?:this|these|the|both|all|each)(?: of the| of these)?(?: \S+)? (?:muta|variant|substitut|delet)/;
const PREPOSITION = /^(?:with|to|for)$/;

function kindOf(scope: Word[]): AttributedClaim['kind'] {
  if (scope.some(({ key }) => key.startsWith('hetero'))) return 'binding';
  if (scope.some(({ key }) => SELF.test(key))) return 'self';
  return scope.some(({ key }) => MULTIMER.test(key)) ? 'multimer' : 'binding';
}

const genesOf = (mutations: Mutation[]): string[] => [...new Set(mutations.flatMap(({ geneId }) => geneId ?? []))];
const mutationsIn = (words: Word[]): Mutation[] => words.flatMap((word) => word.mutations ?? []);

export function attribute(claim: Claim): AttributedClaim {
  const { subject, scope } = claim;
  const words = [...subject, ...scope];
  const mutations = mutationsIn(words);
  const stated = [...mutatedGenes([{ words }]).keys()];
  const named = genesIn(scope);
  const objectAt = scope.findIndex(({ key }, at) => at > 0 && PREPOSITION.test(key) && BINDING.test(scope[at - 1].key));
  const isObject = named.length === 1 && objectAt >= 0 && scope.findIndex(({ key }) => key === 'GENE') > objectAt;
  return {
    ...claim,
    mutations,
    refersBack: REFERS_BACK.test(keysOf(words)),
    carriers: stated.length > 0 ? stated : genesOf(mutations),
    // In "affinity for the G2385R variant", the mutation stands for its protein.
    partners: named.length === 0 && objectAt >= 0 ? genesOf(mutationsIn(scope.slice(objectAt, objectAt + 4))) : named,
    target: isObject ? named[0] : undefined,
    genes: genesIn(words),
    namesPartner: objectAt >= 0 || scope.some(({ key }) => key === 'GENE'),
    kind: kindOf(scope),
  };
}
