/** A failure that the user can understand and act on. Its message is shown as it is, so it holds no secret. */
export class PpimError extends Error {
  override get name(): string {
    return this.constructor.name;
  }
}

/** A wrong call or an input that cannot be read. Trying again does not help. */
export class InputError extends PpimError {}

/** A stored file (weights, a gene index) is missing, damaged or of an unknown version. */
export class StoredFileError extends PpimError {}
