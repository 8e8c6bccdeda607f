import { crc32 } from 'node:zlib';

export const FOLD_COUNT = 5;
export const FOLDS = Array.from({ length: FOLD_COUNT }, (_, fold) => fold);

/** The fold of a document, the same in every corpus. Whatever is learned for fold k never sees that fold's labels. */
export function foldOf(id: string): number {
  return crc32(id) % FOLD_COUNT;
}
