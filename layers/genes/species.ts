/** Coarse kinds of organism, which share evidence: a paper on one plant is more likely about another than about us. */
const CLADES = ['mammal', 'vertebrate', 'invertebrate', 'plant', 'fungus', 'protist', 'bacterium', 'virus'] as const;
export type Clade = (typeof CLADES)[number];

export interface Species {
  /** The taxon under which NCBI Gene files its genes. */
  taxId: number;
  /** The same organism at another rank, or its other strains. */
  otherTaxIds: number[];
  name: string;
  clade: Clade;
  /** What abstracts call it, apart from its Latin name. */
  words: string[];
  /** What stands before a gene's symbol to say that it is this organism's: "h" in hMDM2. */
  prefixes: string[];
}

// Taxon ids | Latin name | other words | prefixes.
const TABLE: Record<Clade, string> = {
  mammal: `
    9606 | Homo sapiens | human, humans | h, hs, Hs, hu, Hu
    10090 | Mus musculus | mouse, mice, murine | m, Mm, mu
    10116 | Rattus norvegicus | rat, rats | r, Rn
    9913 | Bos taurus | bovine, cow, cows, cattle, calf | b, Bt
    9823 | Sus scrofa | pig, pigs, porcine, swine, piglets |
    9615 | Canis lupus familiaris | dog, dogs, canine |
    9986 | Oryctolagus cuniculus | rabbit, rabbits |
    9940 | Ovis aries | sheep, ovine |
    9796 | Equus caballus | horse, horses, equine |
    9685 | Felis catus | cats, feline |
    10029 | Cricetulus griseus | hamster |
    10141 | Cavia porcellus | guinea pig, guinea pigs |
    9544 | Macaca mulatta | rhesus, macaque, macaques |
    9598 | Pan troglodytes | chimpanzee, chimpanzees |`,
  vertebrate: `
    9031 | Gallus gallus | chicken, chickens, chick, avian | ch, Gg
    7955 | Danio rerio | zebrafish | z, zf, Dr
    8355 | Xenopus laevis | xenopus, frog | X, x, Xl
    8364 | Xenopus tropicalis | xenopus, frog | X, x, Xt`,
  invertebrate: `
    7227 | Drosophila melanogaster | drosophila, fly, flies | d, D, Dm, dm
    6239 | Caenorhabditis elegans | caenorhabditis, nematode, nematodes, worm, worms | Ce, ce
    7165 | Anopheles gambiae | anopheles, mosquito | Ag
    7091 | Bombyx mori | bombyx, silkworm | Bm`,
  plant: `
    3702 | Arabidopsis thaliana | arabidopsis | At, AT, at
    4530 39947 | Oryza sativa | rice | Os
    4577 | Zea mays | maize | Zm
    4081 | Solanum lycopersicum | tomato | Sl, Le
    4113 | Solanum tuberosum | potato | St
    4097 | Nicotiana tabacum | tobacco | Nt
    3847 | Glycine max | soybean | Gm
    4565 | Triticum aestivum | wheat | Ta
    3055 | Chlamydomonas reinhardtii | chlamydomonas | Cr`,
  fungus: `
    559292 4932 | Saccharomyces cerevisiae | yeast, yeasts, budding yeast, saccharomyces | y, Sc, sc
    4896 284812 | Schizosaccharomyces pombe | fission yeast | Sp, sp
    237561 5476 | Candida albicans | candida | Ca
    5141 367110 | Neurospora crassa | neurospora | Nc
    28985 284590 | Kluyveromyces lactis | | Kl
    33169 284811 | Eremothecium gossypii | ashbya |
    318829 242507 | Magnaporthe oryzae | magnaporthe | Mo`,
  protist: `
    352472 44689 | Dictyostelium discoideum | dictyostelium | Dd
    36329 5833 | Plasmodium falciparum | plasmodium, malaria | Pf
    185431 5691 | Trypanosoma brucei | trypanosome, trypanosomes | Tb`,
  bacterium: `
    511145 562 83333 | Escherichia coli | | Ec
    224308 1423 | Bacillus subtilis | | Bs
    208964 287 | Pseudomonas aeruginosa | | Pa
    99287 90371 28901 | Salmonella enterica | salmonella |
    83332 1773 | Mycobacterium tuberculosis | mtb, mycobacterial, mycobacteria | Mt, Mtb
    93061 1280 | Staphylococcus aureus | staphylococcal | Sa
    85962 210 | Helicobacter pylori | | Hp`,
  virus: `
    11676 | Human immunodeficiency virus 1 | hiv, human immunodeficiency virus |
    333760 | Human papillomavirus 16 | hpv, hpv16, papillomavirus, human papillomavirus |
    333761 | Human papillomavirus 18 | hpv18 |
    10376 | Epstein-Barr virus | ebv |
    10298 | Herpes simplex virus 1 | hsv, herpes simplex virus |
    10359 | Human cytomegalovirus | hcmv, cytomegalovirus |
    10407 | Hepatitis B virus | hbv |
    11103 | Hepatitis C virus | hcv |
    211044 11320 | Influenza A virus | influenza |
    1891767 10633 | Simian virus 40 | sv40 |
    2697049 | SARS-CoV-2 | |`,
};

const listed = (cell: string) => cell.split(',').flatMap((item) => item.trim() || []);

/** The organisms that are recognised in text, and whose genes `ppim genes build` keeps by default. */
export const SPECIES: Species[] = CLADES.flatMap((clade) =>
  TABLE[clade]
    .trim()
    .split('\n')
    .map((line) => {
      const [ids, name, words, prefixes] = line.split('|');
      const [taxId, ...otherTaxIds] = ids.trim().split(' ').map(Number);
      return { taxId, otherTaxIds, name: name.trim(), clade, words: listed(words), prefixes: listed(prefixes) };
    }),
);

export const HUMAN = 9606;

/** The organisms whose genes are so familiar that abstracts often leave the organism unsaid. */
export const MODEL_ORGANISMS = new Set([HUMAN, 10090, 10116, 559292, 4896, 7227, 6239, 3702, 511145]);

const BY_TAXON = new Map(SPECIES.flatMap((one) => [one.taxId, ...one.otherTaxIds].map((id) => [id, one] as const)));

export const COMMON_TAXA = [...BY_TAXON.keys()];

export function speciesOf(taxId: number): Species | undefined {
  return BY_TAXON.get(taxId);
}

export const cladeOf = (taxId: number) => speciesOf(taxId)?.clade;

/** One id for an organism and its strains, so that 4932 (S. cerevisiae) finds the genes of 559292 (its strain S288C). */
export function organismOf(taxId: number): number {
  return speciesOf(taxId)?.taxId ?? taxId;
}

export function speciesName(taxId: string): string | null {
  return speciesOf(Number(taxId))?.name ?? null;
}
