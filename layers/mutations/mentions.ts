import type { Document, Mutation } from '../document/document.ts';
import { assignCarriers } from './carriers.ts';
import { DNA_FORMS } from './dna-forms.ts';
import { type Finding, findForms } from './forms.ts';
import { namesAminoAcid, PROSE_FORMS } from './prose-forms.ts';
import { PROTEIN_FORMS } from './protein-forms.ts';
import { shortForm } from './short-form.ts';

/** Where findings overlap, the first and longest stands, along with the other mutations that its span states. */
function withoutOverlaps(findings: Finding[]): Finding[] {
  const kept: Finding[] = [];
  let names = new Set<string | null>();
  for (const finding of findings.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = kept.at(-1);
    if (!last || finding.start >= last.end) names = new Set();
    else if (finding.start !== last.start || finding.end !== last.end || names.has(finding.hgvs)) continue;
    names.add(finding.hgvs);
    kept.push(finding);
  }
  return kept;
}

/**
 * The document's mutation mentions in text order, each tied to its gene where the text allows.
 * A span that states several mutations, such as "R1441C/G", is listed once for each.
 */
export function findMutations(document: Document): Mutation[] {
  const { text } = document;
  // The forms spell a space one way. Publishers also use no-break and thin ones, and a pasted text has line breaks.
  const spaced = text.replace(/[^\S ]/g, ' ');
  const forms = [...DNA_FORMS, ...PROTEIN_FORMS, ...(namesAminoAcid(spaced) ? PROSE_FORMS : []), shortForm(document)];
  const mutations = withoutOverlaps([...findForms(spaced, forms)]).map(
    ({ start, end, hgvs }): Mutation => ({ start, end, text: text.slice(start, end), hgvs, geneId: null }),
  );
  if (mutations.length > 0) assignCarriers(document, mutations);
  return mutations;
}
