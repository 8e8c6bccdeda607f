import { InputError } from '../../layers/errors.ts';
import type { ExtraFormat } from '../../layers/formats/writers/files.ts';
import type { NcbiOptions } from '../../layers/ncbi/options.ts';
import { DEFAULT_SETTINGS, METHODS, type Settings } from '../../layers/stages/settings.ts';

export interface AnalysisOptions extends Partial<Settings> {
  /** An index from `ppim genes build`. Unset: the one built on this machine, or else the starter. */
  genes?: string;
  /** A folder from `ppim train`. Unset: the package's own weights. */
  models?: string;
  /** Make no request. Links then come from the gene index, where it has them. */
  offline?: boolean;
  /** Overrides what the environment says of NCBI's services. */
  ncbi?: NcbiOptions;
  /** The cores to use. Unset: all of them, as far as memory allows. */
  workers?: number;
}

export interface Progress {
  done: number;
  /** Known once the input has been read to its end. */
  total?: number;
  pairs: number;
}

export interface ExtractOptions extends AnalysisOptions {
  /** The folder for the result files. */
  out: string;
  /** A PubMed search, whose papers come after the inputs. */
  query?: string;
  formats?: ExtraFormat[];
  /** Replace the results of another run in `out`. */
  overwrite?: boolean;
  /** Stops the run. What is done is kept, and the same call goes on from there. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Told what the user should know, such as records without a PMID. summary.json lists the same. */
  onNotice?(message: string): void;
}

/** Fills in the defaults, and checks what types cannot. */
export function resolveSettings(options: Partial<Settings>): Settings {
  const {
    method = DEFAULT_SETTINGS.method,
    useLinks = DEFAULT_SETTINGS.useLinks,
    assumeRelevant = DEFAULT_SETTINGS.assumeRelevant,
    minRelevance,
    species,
  } = options;
  if (!METHODS.includes(method)) throw new InputError(`The method must be ${METHODS.join(' or ')}, not "${method}".`);
  if (minRelevance !== undefined && !(minRelevance >= 0 && minRelevance <= 1)) {
    throw new InputError(`The minimum relevance must be from 0 to 1, not ${minRelevance}.`);
  }
  if (species !== undefined && !/^[1-9]\d*$/.test(species)) {
    throw new InputError(
      `The species must be an NCBI taxon id, such as 9606 for human or 10090 for mouse, not "${species}".`,
    );
  }
  return {
    method,
    useLinks,
    assumeRelevant,
    ...(minRelevance !== undefined && { minRelevance }),
    ...(species !== undefined && { species: String(species) }),
  };
}
