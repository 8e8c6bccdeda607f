const INTERACTION_WORD = new RegExp(
  `^(?:${[
    '(?:self|auto|inter)?(?:interact|associat|assembl)(?:s|e|es|ed|ing|ions?|ors?|y|ies)?',
    'bind(?:s|ing|ings|ers?)?|bound|affinit(?:y|ies)|avidity',
    '(?:co)?(?:complex(?:es|ed|ation)?)',
    '(?:homo|hetero)?(?:di|tri|tetra|hexa|oligo|multi)mer(?:s|ic|i[sz](?:e|es|ed|ing|ation))?',
    '(?:co)?immunoprecipitat(?:es?|ed|ing|ions?)|co(?:precipitat|purif)[a-z]+|pulldowns?',
    'recruit(?:s|ed|ing|ment)?|dock(?:s|ed|ing)?|dissociat(?:es?|ed|ing|ion)',
    'partners?|interfaces?|contacts?',
  ].join('|')})$`,
  'i',
);

const MUTATION_WORD = new RegExp(
  `^(?:${[
    'muta(?:nts?|tions?|tional|tionally|te[sd]?|ting|genesis|genic|geni[sz]ed)|muteins?',
    'substitut(?:ions?|e[sd]?|ing)|replace(?:ments?|d)?|replacing',
    'delet(?:ions?|e[sd]?|ing)|truncat(?:ions?|e[sd]?|ing)|insertions?',
    'variants?|polymorphisms?|snps?|alleles?|missense|nonsense|frameshifts?',
    'phosphomimetics?|phosphomimick?(?:s|ing)?|(?:non|un)phosphorylatable',
  ].join('|')})$`,
  'i',
);

/** Whether a token, in any case, speaks of proteins touching: "binds", "heterodimer", "co-immunoprecipitated". */
export function isInteractionWord(token: string): boolean {
  return INTERACTION_WORD.test(token);
}

/** Whether a token, in any case, speaks of a changed sequence: "mutant", "substitution", "truncated". */
export function isMutationWord(token: string): boolean {
  return MUTATION_WORD.test(token);
}
