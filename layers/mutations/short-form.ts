import type { Document } from '../document/document.ts';
import { LETTER, STOP } from './amino-acids.ts';
import { nucleotideChange } from './dna-forms.ts';
import { END, type Form, POSITION, substitution, textAfter, textBefore } from './forms.ts';

/** "R175H", with "R1441C/G/H" for several new residues and "S32/36A" for several sites. */
const SHORT_FORM = new RegExp(
  `(?<from>${LETTER})(?<positions>${POSITION}(?:[,/]${POSITION}){0,5})(?<targets>${STOP}|${LETTER}(?:/${LETTER}${END}){0,8})(?:${END}|(?=${LETTER}\\d{2,4}${LETTER}${END}))`,
  'g',
);

/** Proteins, cell lines, strains and abbreviations that are spelt like a substitution. */
const LOOK_ALIKE = new RegExp(
  `^(?:${[
    'S100[A-Z]|P450[A-Z]|E[1-4][ABF]|H[1-4][AKRX]|A[12][ACM]|S1[PR]|S6K|P2[XY]|[DMV][1-5]R|C[1-9][AQRS]|G[136]P',
    'T47D|T98G|H295R|L5178Y|A375[MP]|N2A|C3H|C57[A-Z]|F344N|R3230A|W303A|S288C|H37R|F442A|C127I|M199[A-Z]',
    'T[12][DW]|Y[123]H|G[012][MS]|P1[AV]|R[12]R',
  ].join('|')})$`,
);
const SAYS_MUTATION_AFTER = /^\)?[ -](?:[a-z]+ )?(?:muta|substitut|variant|polymorphism|allele|replacement)/i;
const SAYS_MUTATION_BEFORE = /(?:muta[a-z]+|substitutions?|variants?|polymorphisms?)[,:]? \(?$/i;
const IN_LIST_AFTER = /^(?:,? (?:and|or) |, ?|\/)[A-Z]\d{2,}[A-Z]\b/;
const IN_LIST_BEFORE = /\b[A-Z]\d{2,}[A-Z](?:,? (?:and|or) |, ?|\/)$/;
const SAYS_CELLS = /^(?: [a-z-]+){0,3}? (?:cells?|strains?|xenografts?)\b/;
const SAYS_STRAIN = /(?:(?<!mutant )(?:strains?|isolate|cell line|cultivar)|\b[A-Z]\. [a-z]{3,}) $/;
const SAYS_NUCLEOTIDE = /^\)? (?:transition|transversion|nucleotide|base)/;
const ABOUT_MUTATIONS = /muta|mutein|substitut|variant|polymorph|allel|replac|genotyp|wild.type/i;
const ABOUT_DNA = /polymorphism|genotyp|SNP|mtDNA|mitochondrial (?:DNA|tRNA|genome)|rRNA|transition at|transversion/;
/** Past this position, a change among A, C, G and T is far more often a nucleotide's. */
const LONGEST_USUAL_PROTEIN = 2500;
const SHORTEST_USUAL_CODING_POSITION = 100;

/** The bare one-letter form, read in the light of one document: the same spelling names genes and cell lines too. */
export function shortForm({ text, mentions }: Document): Form {
  const geneNames = new Set(mentions.map((mention) => mention.text));
  const knownGenes = new Set(mentions.map((mention) => mention.resolution?.name));
  let aboutMutations: boolean | undefined;
  let aboutDna: boolean | undefined;

  function isMutation({ from, positions, targets }: Record<string, string>, match: RegExpExecArray): boolean {
    const before = textBefore(match, 30);
    const after = textAfter(match, 40);
    const stem = before.match(/[A-Za-z0-9]+$/)?.[0];
    // In "p53R175H", "BRAFV600E" and "H3K27M" the mutation is joined to its gene.
    if (
      stem &&
      (positions.length < 2 || !(/^.{2,}[a-z0-9]$|^[a-z]+$|^H3$|\d\d[A-Z]$/.test(stem) || geneNames.has(stem)))
    )
      return false;
    if (LOOK_ALIKE.test(match[0])) return /^ substitution/.test(after);
    if (SAYS_MUTATION_AFTER.test(after) || SAYS_MUTATION_BEFORE.test(before)) return true;
    if (knownGenes.has(match[0])) return false;
    if (IN_LIST_AFTER.test(after) || IN_LIST_BEFORE.test(before)) return true;
    if (from === targets || positions.length === 1) return false;
    aboutMutations ??= ABOUT_MUTATIONS.test(text);
    if (SAYS_STRAIN.test(before)) return false;
    return aboutMutations || (mentions.length > 0 && !SAYS_CELLS.test(after));
  }

  function name(from: string, position: string, to: string, match: RegExpExecArray): string | null {
    if (!/^[ACGT]{2}$/.test(from + to)) return substitution(from, position, to);
    const nucleotide = () => nucleotideChange(undefined, position, `${from}>${to}`, match);
    if (SAYS_NUCLEOTIDE.test(textAfter(match, 20))) return nucleotide();
    aboutDna ??= ABOUT_DNA.test(text);
    if (Number(position) > LONGEST_USUAL_PROTEIN) return aboutDna ? nucleotide() : null;
    if (!aboutDna || Number(position) < SHORTEST_USUAL_CODING_POSITION) return substitution(from, position, to);
    // No single base change turns one of these amino acids into the other, so in a study of alleles they are bases.
    return /CT|TC|GT|TG|AC|CA/.test(from + to) ? nucleotide() : null;
  }

  return {
    pattern: SHORT_FORM,
    read: (groups, match) =>
      isMutation(groups, match)
        ? groups.positions
            .split(/[,/]/)
            .flatMap((position) => groups.targets.split('/').map((to) => name(groups.from, position, to, match)))
        : [],
  };
}
