import { closeSync, mkdirSync, openSync, readFileSync, readSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { StoredFileError } from '../errors.ts';

// Layout: "PPIM", a CRC-32 of all that follows it, the header's length, a JSON header, then aligned arrays.
const MAGIC = 'PPIM';
const PREFIX_BYTES = 12;
const ARRAY_TYPES = { Uint8Array, Int8Array, Uint16Array, Uint32Array, Int32Array, Float32Array };

export type PackedArray = Uint8Array | Int8Array | Uint16Array | Uint32Array | Int32Array | Float32Array;

/** Names a kind of file, and says what to do when one is unusable. */
export interface PackedFormat {
  name: string;
  version: number;
  remedy: string;
}

export interface Packed<Meta, Arrays extends Record<string, PackedArray> = Record<string, PackedArray>> {
  meta: Meta;
  arrays: Arrays;
}

interface Header<Meta> {
  name: string;
  version: number;
  meta: Meta;
  arrays: { name: string; type: keyof typeof ARRAY_TYPES; length: number }[];
}

const aligned = (bytes: number) => Math.ceil(bytes / 4) * 4;
const padded = (bytes: Uint8Array) => [bytes, Buffer.alloc(aligned(bytes.length) - bytes.length)];

/** Writes typed arrays and a JSON header as one checksummed file, which appears whole or not at all. */
export function writePacked<Meta>(path: string, { name, version }: PackedFormat, { meta, arrays }: Packed<Meta>): void {
  const listed = Object.entries(arrays).map(([name, array]) => ({
    name,
    type: array[Symbol.toStringTag],
    length: array.length,
  }));
  const header = Buffer.from(JSON.stringify({ name, version, meta, arrays: listed } satisfies Header<Meta>));
  const bodies = Object.values(arrays).map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  const file = Buffer.concat([Buffer.alloc(PREFIX_BYTES), ...[header, ...bodies].flatMap(padded)]);
  file.write(MAGIC);
  file.writeUInt32LE(header.length, 8);
  file.writeUInt32LE(crc32(file.subarray(8)), 4);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.partial`, file);
  renameSync(`${path}.partial`, path);
}

/** Opens a file from `writePacked` without copying its arrays. `checksum` identifies its content. */
export function readPacked<Meta, Arrays extends Record<string, PackedArray> = Record<string, PackedArray>>(
  path: string,
  format: PackedFormat,
): Packed<Meta, Arrays> & { checksum: string } {
  const refuse = (cause: string) => new StoredFileError(`${path} ${cause}. ${format.remedy}`);
  let file: Buffer;
  try {
    file = readFileSync(path);
  } catch (error) {
    throw refuse(`cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  if (file.length < PREFIX_BYTES || file.toString('latin1', 0, 4) !== MAGIC)
    throw refuse(`is not a ${format.name} file`);
  const checksum = file.readUInt32LE(4);
  if (crc32(file.subarray(8)) !== checksum) throw refuse('is damaged');

  const headerBytes = file.readUInt32LE(8);
  const header: Header<Meta> = JSON.parse(file.toString('utf8', PREFIX_BYTES, PREFIX_BYTES + headerBytes));
  if (header.name !== format.name) throw refuse(`is a ${header.name} file, not a ${format.name} file`);
  if (header.version !== format.version) {
    throw refuse(`has format version ${header.version}, and this ppim reads version ${format.version}`);
  }

  const arrays: Record<string, PackedArray> = {};
  let offset = file.byteOffset + PREFIX_BYTES + aligned(headerBytes);
  for (const { name, type, length } of header.arrays) {
    arrays[name] = new ARRAY_TYPES[type](file.buffer as ArrayBuffer, offset, length);
    offset += aligned(arrays[name].byteLength);
  }
  return { meta: header.meta, arrays: arrays as Arrays, checksum: checksum.toString(16).padStart(8, '0') };
}

/** The checksum that a packed file states, without reading the rest of it. */
export function checksumOfPacked(path: string): number {
  const prefix = Buffer.alloc(PREFIX_BYTES);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, prefix);
  } finally {
    closeSync(descriptor);
  }
  return prefix.readUInt32LE(4);
}
