import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { StoredFileError } from '../errors.ts';
import { checksumOfPacked } from '../storage/packed-file.ts';
import type { Engine, Weights } from './engine.ts';
import { type EnsembleName, ensemblePaths, type ModelOptions, modelPath, weightsDirectory } from './ensembles.ts';
import { compileTagger, type Tagger } from './ner/tagger.ts';
import { type PairModel, readPairModel } from './pairs/pair-model.ts';
import { type Classifier, compileClassifier } from './relation/classifier.ts';
import { readWeights } from './weights-file.ts';
import { WordVectors } from './word-vectors.ts';

/** Identifies a folder of weights by its content. */
export function modelsVersion(directory = weightsDirectory()): string {
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
    throw new StoredFileError(`${directory} is not a folder of model weights.`);
  }
  const files = readdirSync(directory, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.bin'));
  const checksums = files.map((name) => checksumOfPacked(join(directory, name)));
  return crc32(checksums.sort().join()).toString(16).padStart(8, '0');
}

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, load: () => Value): Value {
  if (!cache.has(key)) cache.set(key, load());
  return cache.get(key) as Value;
}

/** The trained models on one engine. Each is loaded when it is first asked for, and kept. */
export class Models {
  private readonly taggers = new Map<EnsembleName, Promise<Tagger>>();
  private readonly classifiers = new Map<EnsembleName, Promise<Classifier>>();
  private loadedVectors?: WordVectors;
  private loadedTriage?: Weights;
  private loadedPairModel?: PairModel;

  constructor(
    private readonly engine: Engine,
    private readonly options: ModelOptions = {},
  ) {}

  tagger(name: EnsembleName): Promise<Tagger> {
    return cached(this.taggers, name, () => compileTagger(this.engine, this.members(name), this.vectors));
  }

  classifier(name: EnsembleName): Promise<Classifier> {
    return cached(this.classifiers, name, () => compileClassifier(this.engine, this.members(name), this.vectors));
  }

  get triage(): Weights {
    this.loadedTriage ??= this.members('triage')[0];
    return this.loadedTriage;
  }

  get pairModel(): PairModel {
    this.loadedPairModel ??= readPairModel(modelPath('pairs', this.options));
    return this.loadedPairModel;
  }

  async dispose(): Promise<void> {
    const loading = [...this.taggers.values(), ...this.classifiers.values()];
    this.taggers.clear();
    this.classifiers.clear();
    for (const model of await Promise.allSettled(loading)) {
      if (model.status === 'fulfilled') await model.value.network.dispose();
    }
  }

  private get vectors(): WordVectors {
    this.loadedVectors ??= new WordVectors(this.options.directory ?? weightsDirectory());
    return this.loadedVectors;
  }

  private members(name: EnsembleName): Weights[] {
    return ensemblePaths(name, this.options).map((path) => readWeights(path, this.vectors));
  }
}
