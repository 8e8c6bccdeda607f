import { InputError } from '../../layers/errors.ts';
import type { ReadOptions } from '../../layers/stages/read-list.ts';
import { type Input, nameOf, readInputs } from './inputs.ts';

/** The PMIDs of the inputs, in order, each once. It makes no request. */
export async function* readPmids(
  input: Input | readonly Input[],
  { onNotice }: ReadOptions = {},
): AsyncIterable<string> {
  const inputs = [input].flat();
  let [found, without, example] = [0, 0, ''];
  for await (const { id, pmid } of readInputs(inputs, { onNotice })) {
    if (!pmid) {
      without++;
      example ||= id;
    } else {
      found++;
      yield pmid;
    }
  }
  const others = `${without} of the texts have an id that is not a PMID, such as "${example}"`;
  if (without > 0 && found === 0) throw new InputError(`${inputs.map(nameOf).join(', ')}: found no PMIDs; ${others}`);
  if (without > 0) onNotice?.(others);
}
